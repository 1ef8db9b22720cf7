#include "document/document.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "document/formats.hpp"
#include "document/pandoc.hpp"

namespace gpulab {
namespace {

// A tab's width would depend on the line's number before it.
std::string shown_code(const std::string& code) {
  return replace_all(printable(replace_all(code, "\uFEFF", "")), "\t", "    ");
}

}  // namespace

block::Figure::Figure(Chart whole)
    : chart(std::move(whole)),
      caption(std::exchange(chart.title, "")),
      note(join(std::exchange(chart.caption, {}), " ")) {}

void number_captions(Blocks& blocks) {
  int figures = 0, tables = 0;
  const auto number = [](const char* form, int& count, std::string& caption) {
    caption = trim(tr(form, {{"number", std::to_string(++count)}, {"caption", caption}}));
  };
  constexpr const char* of_figure = msgid("Figure {number}. {caption}");
  for (Block& each : blocks) {
    if (auto* figure = std::get_if<block::Figure>(&each))
      number(of_figure, figures, figure->caption);
    if (auto* picture = std::get_if<block::Picture>(&each))
      number(of_figure, figures, picture->caption);
    if (auto* table = std::get_if<Table>(&each))
      number(msgid("Table {number}. {caption}"), tables, table->title);
  }
}

std::vector<InkedLine> lines_of_listing(const block::Listing& listing) {
  std::vector<InkedLine> lines = ink_code(shown_code(listing.text));
  const std::size_t digits = std::to_string(lines.size()).size();
  for (std::size_t l = 0; l < lines.size(); ++l)
    lines[l].insert(lines[l].begin(), {fmt::format("{:>{}}  ", l + 1, digits), Ink::line_number});
  return lines;
}

std::vector<InkedLine> lines_of_code_block(const Prose& code) {
  if (has(Strings{"c", "cpp", "c++", "cu", "cuda"}, lower(code.detail)))
    return ink_code(shown_code(code.text));
  std::vector<InkedLine> lines;
  for (std::string& line : lines_of(shown_code(code.text))) lines.push_back({{std::move(line)}});
  return lines;
}

int shown_width(const QImage& image, int most) {
  constexpr int tallest = 640;
  const QSize room(most, tallest);
  return image.size().boundedTo(room) == image.size()
             ? image.width()
             : std::max(1, image.size().scaled(room, Qt::KeepAspectRatio).width());
}

Strings save_document(Document document, const fs::path& file) {
  for (const fs::path& source : document.made_from) {
    std::error_code absent;
    if (fs::equivalent(source, file, absent))
      throw Error("{} is what the report is made from. Choose another name.", file.string());
  }
  const std::string format = lower(file.extension().string());
  if (format == ".pdf") {
    write_file(file, document_pdf(document));
  } else if (format == ".docx") {
    write_file(file, document_docx(document));
  } else if (format == ".html") {
    typeset_formulas(document);
    write_file(file, document_html(document));
  } else if (format == ".md") {
    save_markdown(document, file);
  } else {
    throw Error("{}: a report's name must end in .pdf, .docx, .html or .md", file.string());
  }
  return document.remarks;
}

}  // namespace gpulab
