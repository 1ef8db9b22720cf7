// Lays a document out on A4 pages, block by block. QTextDocument's own paging cuts pictures and
// overprints table heads.
#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextDocument>

#include "document/formats.hpp"
#include "drawing/chart_scene.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

constexpr double footer_height = 28, block_gap = 8;
constexpr int print_pixels = 12, dots_per_inch = 96;

QFont print_font() {
  QFont font("DejaVu Sans");
  font.setPixelSize(print_pixels);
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
  text->setDefaultStyleSheet(qt(style_for_qt(print_pixels)));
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

std::vector<Strip> figure_strips(const block::Figure& figure, QSizeF page) {
  const auto scene = std::make_shared<ChartScene>(figure.chart);
  const QSizeF size = scene->sceneRect().size().scaled(page - QSizeF(40, 160), Qt::KeepAspectRatio);
  const QRectF area({(page.width() - size.width()) / 2, 0}, size);
  std::vector<Strip> strips = {
      {size.height(), [scene, area](QPainter& painter) { scene->render(&painter, area); }}};
  append(strips, text_strips(html_under(figure), page.width()));
  return strips;
}

// A question is a paragraph that is all bold.
bool introduces_the_next(const Block& each) {
  const auto* prose = std::get_if<Prose>(&each);
  if (!prose) return std::holds_alternative<block::Heading>(each);
  return prose->kind == Prose::Kind::heading ||
         (prose->parts.size() == 1 && prose->parts[0].kind == Prose::Kind::strong);
}

// Qt's time for a paragraph grows with the square of its parts, so a huge one is set as several.
std::vector<Strip> paragraph_strips(const Prose& paragraph, double width) {
  constexpr std::size_t most_parts = 300;
  std::vector<Strip> strips;
  Prose piece{.kind = Prose::Kind::paragraph};
  for (const Prose& part : paragraph.parts) {
    piece.parts.push_back(part);
    if (piece.parts.size() < most_parts && &part != &paragraph.parts.back()) continue;
    append(strips, text_strips(block_html(piece), width));
    piece.parts.clear();
  }
  return strips;
}

std::vector<Strip> strips_of(const Block& each, QSizeF page) {
  if (const auto* prose = std::get_if<Prose>(&each);
      prose && prose->kind == Prose::Kind::paragraph && !introduces_the_next(each))
    return paragraph_strips(*prose, page.width());
  if (const auto* table = std::get_if<Table>(&each)) return table_strips(*table, page.width());
  const auto* figure = std::get_if<block::Figure>(&each);
  std::vector<Strip> strips =
      figure ? figure_strips(*figure, page) : text_strips(block_html(each), page.width());
  if (introduces_the_next(each)) {
    strips.insert(strips.begin(), {block_gap / 2});
    return kept_with_next(strips);
  }
  if (figure || std::holds_alternative<block::Picture>(each)) {
    strips = kept_with_next(strips);
    strips.back().stays_with_next = false;
  }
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

class PrintedPages {
 public:
  explicit PrintedPages(const Document& document) {
    std::vector<Strip> strips =
        text_strips(R"(<h1 align="center">)" + escape_html(printable(document.title)) + "</h1>",
                    text_size_.width());
    for (const auto& each : document.blocks) {
      strips.push_back({.height = block_gap,
                        .stays_with_next = !strips.empty() && strips.back().stays_with_next});
      append(strips, strips_of(each, text_size_));
    }
    strips.push_back({block_gap});
    pages_ = paginate(strips, text_size_.height());
  }

  static QPageLayout layout() {
    return {
        QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 16, 18, 10}, QPageLayout::Millimeter};
  }
  std::size_t count() const { return pages_.size(); }

  // From the corner of the margins.
  void draw(std::size_t number, QPainter& painter) const {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering |
                           QPainter::SmoothPixmapTransform);
    double top = 0;
    for (const auto& strip : pages_.at(number)) {
      painter.save();
      painter.translate(0, std::exchange(top, top + strip.height));
      strip.draw(painter);
      painter.restore();
    }
    painter.setFont(print_font());
    painter.drawText(QRectF(0, text_size_.height(), text_size_.width(), footer_height),
                     Qt::AlignHCenter | Qt::AlignBottom,
                     qt(fmt::format("{} / {}", number + 1, count())));
  }

 private:
  QSizeF text_size_ =
      QSizeF(layout().paintRectPixels(dots_per_inch).size()) - QSizeF(0, footer_height);
  std::vector<std::vector<Strip>> pages_;
};

}  // namespace

std::string document_pdf(const Document& document) {
  const PrintedPages pages(document);
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(qt(document.title));
  writer.setCreator("gpulab");
  writer.setResolution(dots_per_inch);
  writer.setPageLayout(PrintedPages::layout());
  QPainter painter(&writer);
  for (std::size_t number = 0; number < pages.count(); ++number) {
    if (number > 0) writer.newPage();
    pages.draw(number, painter);
  }
  painter.end();
  return buffer.data().toStdString();
}

std::vector<QImage> document_pages(const Document& document, int width, std::size_t most) {
  const PrintedPages pages(document);
  const QSize paper = PrintedPages::layout().fullRectPixels(dots_per_inch).size();
  const double scale = static_cast<double>(width) / paper.width();
  std::vector<QImage> images;
  for (std::size_t number = 0; number < std::min(pages.count(), most); ++number) {
    QImage& image = images.emplace_back(paper * scale, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(scale, scale);
    painter.translate(PrintedPages::layout().paintRectPixels(dots_per_inch).topLeft());
    pages.draw(number, painter);
  }
  return images;
}

}  // namespace gpulab
