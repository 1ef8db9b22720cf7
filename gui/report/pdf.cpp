// Lays a document out on A4 pages, block by block. QTextDocument's own paging cuts pictures and
// overprints table heads.
#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextDocument>

#include "drawing/chart_scene.hpp"
#include "drawing/qt_text.hpp"
#include "report/document.hpp"

namespace gpulab {
namespace {

constexpr double footer_height = 28, block_gap = 8;
constexpr const char* print_style = R"(
table { border-collapse: collapse; font-size: 9px; }
th { border-bottom: 1px solid #555; }
th, td { padding: 2px 3px; }
td.first { border-top: 1px solid #ccc; }
pre { font-family: 'DejaVu Sans Mono', monospace; font-size: 10px; white-space: pre-wrap; background-color: #f4f5f6; }
.note { color: #555b62; font-size: 10px; margin-top: 2px; margin-bottom: 2px; }
)";

QFont print_font() {
  QFont font("DejaVu Sans");
  font.setPixelSize(12);
  font.setHintingPreference(QFont::PreferNoHinting);
  return font;
}

// Something to draw that is never split, such as a line of text or a chart.
struct Strip {
  double height = 0;
  std::function<void(QPainter&)> draw = [](QPainter&) {};
  bool stays_with_next = false;
  std::shared_ptr<const Strip> head = {};  // drawn again above it at the top of a page
};

// One strip for each line, or each row of a table.
std::vector<Strip> text_strips(const std::string& html, double width) {
  const auto text = std::make_shared<QTextDocument>();
  text->setUseDesignMetrics(true);
  text->setDefaultFont(print_font());
  text->setDefaultStyleSheet(print_style);
  text->setDocumentMargin(0);
  text->setHtml(qt(html));
  text->setTextWidth(width);
  std::vector<std::pair<double, double>> lines = {{text->size().height(), 0}};
  for (QTextBlock block = text->begin(); block.isValid(); block = block.next()) {
    const double top = text->documentLayout()->blockBoundingRect(block).top();
    for (int i = 0; i < block.layout()->lineCount(); ++i) {
      const QRectF line = block.layout()->lineAt(i).rect();
      lines.emplace_back(top + line.top(), top + line.bottom());
    }
  }
  std::ranges::sort(lines);
  std::vector<Strip> strips;
  double from = 0, reached = 0;
  for (const auto& line : lines) {
    if (reached > from && line.first >= reached - 1) {
      const QRectF area(0, from, width,
                        (&line == &lines.back() ? line.first : (reached + line.first) / 2) - from);
      strips.push_back(
          {area.height(), [text, area](QPainter& painter) {
             QAbstractTextDocumentLayout::PaintContext context;
             context.clip =
                 area.adjusted(0, 1.5, 0, -1.5);  // or the lines on both sides are drawn too
             context.palette.setColor(QPalette::Text, Qt::black);  // whatever the desktop's theme
             painter.translate(0, -area.top());
             painter.setClipRect(area);
             text->documentLayout()->draw(&painter, context);
           }});
      from = area.bottom();
    }
    reached = std::max(reached, line.second);
  }
  return strips;
}

std::vector<Strip> kept_with_next(std::vector<Strip> strips) {
  for (auto& strip : strips) strip.stays_with_next = true;
  return strips;
}

std::vector<Strip> table_strips(Table table, double width) {
  std::vector<Strip> strips = kept_with_next(
      text_strips("<b>" + escape_html(std::exchange(table.title, "")) + "</b>", width));
  std::string notes;
  for (const auto& note : std::exchange(table.notes, {}))
    notes += "<p class=\"note\">" + escape_html(note) + "</p>";
  std::vector<Strip> rows = text_strips(render(table, TableFormat::html), width);
  const auto head = std::make_shared<const Strip>(rows.at(0));
  for (std::size_t r = 0; r < rows.size(); ++r) {
    rows[r].stays_with_next = r < 3;
    if (r > 0) rows[r].head = head;
  }
  append(strips, rows);
  append(strips, text_strips(notes, width));
  return strips;
}

std::vector<Strip> strips_of(const Block& each, QSizeF page) {
  if (const auto* table = std::get_if<Table>(&each)) return table_strips(*table, page.width());
  if (const auto* chart = std::get_if<Chart>(&each)) {
    const auto scene = std::make_shared<ChartScene>(*chart);
    const QSizeF size =
        scene->sceneRect().size().scaled(page - QSizeF(0, 100), Qt::KeepAspectRatio);
    return {{size.height(),
             [scene, size](QPainter& painter) { scene->render(&painter, QRectF({}, size)); }}};
  }
  std::vector<Strip> strips = text_strips(block_html(each), page.width());
  if (std::holds_alternative<block::Heading>(each)) strips.insert(strips.begin(), {block_gap});
  if (std::holds_alternative<block::Heading>(each) || std::holds_alternative<block::Picture>(each))
    strips = kept_with_next(strips);
  if (std::holds_alternative<block::Picture>(each)) strips.back().stays_with_next = false;
  return strips;
}

std::vector<std::vector<Strip>> paginate(const std::vector<Strip>& strips, double page_height) {
  std::vector<std::vector<Strip>> pages(1);
  double used = 0;
  for (std::size_t s = 0; s < strips.size(); ++s) {
    double needed = strips[s].height;
    for (std::size_t next = s;
         strips[next].stays_with_next && next + 1 < strips.size() && needed < page_height;)
      needed += strips[++next].height;
    if (used > 0 && used + (needed < page_height ? needed : strips[s].height) > page_height) {
      if (s + 1 == strips.size()) break;  // only the gap after the last block
      pages.emplace_back();
      if (strips[s].head) pages.back().push_back(*strips[s].head);
      used = strips[s].head ? strips[s].head->height : 0;
    }
    used += pages.back().emplace_back(strips[s]).height;
  }
  return pages;
}

}  // namespace

std::string document_pdf(const Document& document) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(qt(document.title));
  writer.setCreator("gpulab");
  writer.setResolution(96);
  writer.setPageLayout(
      {QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 16, 18, 10}, QPageLayout::Millimeter});
  const QSizeF page(writer.width(), writer.height() - footer_height);

  std::vector<Strip> strips = strips_of(block::Heading{document.title, 1}, page);
  for (const auto& each : document.blocks) {
    strips.push_back({.height = block_gap, .stays_with_next = strips.back().stays_with_next});
    append(strips, strips_of(each, page));
  }
  strips.push_back({block_gap});
  const auto pages = paginate(strips, page.height());
  QPainter painter(&writer);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
  for (std::size_t number = 0; number < pages.size(); ++number) {
    if (number > 0) writer.newPage();
    double top = 0;
    for (const auto& strip : pages[number]) {
      painter.save();
      painter.translate(0, std::exchange(top, top + strip.height));
      strip.draw(painter);
      painter.restore();
    }
    painter.setFont(print_font());
    painter.drawText(QRectF(0, page.height(), page.width(), footer_height),
                     Qt::AlignHCenter | Qt::AlignBottom,
                     qt(fmt::format("{} / {}", number + 1, pages.size())));
  }
  painter.end();
  return buffer.data().toStdString();
}

}  // namespace gpulab
