// A report, before it has a format.
#pragma once

#include <QImage>
#include <variant>

#include "base/files.hpp"
#include "data/chart.hpp"
#include "results/table.hpp"

namespace gpulab {

namespace block {
struct Heading {
  std::string text;
  int level = 2;
};
struct Paragraph {
  std::string text;
};
struct Bullets {
  Strings items;
};
struct Code {
  std::string text;
};
// A template's or a student's own Markdown. HTML in it stays text.
struct Markdown {
  std::string text;
  fs::path folder;  // of its pictures
};
struct Picture {
  QImage image;
  std::string caption;
  int width = 380;  // at most, in a page of about 640
};
}  // namespace block

using Block = std::variant<block::Heading, block::Paragraph, block::Bullets, block::Code,
                           block::Markdown, block::Picture, Table, Chart>;

struct Document {
  std::string title, language;
  std::vector<Block> blocks;
};

std::string block_html(const Block& each);

std::string document_html(const Document& document);
std::string document_pdf(const Document& document);
// The figures go in a folder beside the file.
void save_markdown(const Document& document, const fs::path& file);
// The extension chooses the format: .pdf, .html or .md.
void save_document(const Document& document, const fs::path& file);

}  // namespace gpulab
