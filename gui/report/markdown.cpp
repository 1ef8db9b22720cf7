#include <QUrl>
#include <boost/hof/match.hpp>

#include "drawing/export.hpp"
#include "drawing/qt_text.hpp"
#include "report/document.hpp"

namespace gpulab {

void save_markdown(const Document& document, const fs::path& file) {
  const fs::path figures = file.stem().string() + "-figures";
  int count = 0;
  const auto figure = [&](const QImage& image, const std::string& text) {
    const fs::path name = figures / fmt::format("{:02}.png", ++count);
    write_file(file.parent_path() / name, png_bytes(image));
    return fmt::format("![{}]({})\n", escape_markdown(text),
                       QUrl::toPercentEncoding(qt(name), "/").toStdString());
  };
  const auto text_of = boost::hof::match(
      [](const block::Heading& heading) {
        return std::string(static_cast<std::size_t>(heading.level), '#') + ' ' +
               escape_markdown(heading.text) + '\n';
      },
      [](const block::Paragraph& paragraph) { return escape_markdown(paragraph.text) + '\n'; },
      [](const block::Bullets& bullets) {
        std::string items;
        for (const auto& item : bullets.items) items += "- " + escape_markdown(item) + '\n';
        return items;
      },
      [](const block::Code& code) {
        std::string fence = "```";
        while (mentions(code.text, fence)) fence += '`';
        return fmt::format("{0}cpp\n{1}\n{0}\n", fence, code.text);
      },
      [](const block::Markdown& markdown) { return markdown.text + '\n'; },
      [&](const block::Picture& picture) {
        return figure(picture.image, picture.caption) + '\n' + escape_markdown(picture.caption) +
               '\n';
      },
      [](const Table& table) { return render(table, TableFormat::markdown); },
      [&](const Chart& chart) { return figure(chart_image(chart), chart.title); });
  std::string text = "# " + escape_markdown(document.title) + '\n';
  for (const auto& each : document.blocks) text += '\n' + std::visit(text_of, each);
  write_file(file, text);
}

}  // namespace gpulab
