// A report, before it has a format.
#pragma once

#include <variant>

#include "base/files.hpp"
#include "data/chart.hpp"
#include "data/code_colours.hpp"
#include "prose/prose.hpp"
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
// What a reader must know before trusting the rest.
struct Cautions {
  Strings items;
};
// An empty value is a line to write on.
struct Fields {
  std::vector<std::pair<std::string, std::string>> labelled;
};
// A whole file, with its lines numbered.
struct Listing {
  std::string text;
};
struct Picture {
  QImage image;
  std::string caption;
  int width = 380;  // at most, in a page of about 640
};
// Its chart has no title or caption of its own, so that those are the document's text.
struct Figure {
  explicit Figure(Chart whole);

  Chart chart;
  std::string caption, note;
};
}  // namespace block

using Block =
    std::variant<block::Heading, block::Paragraph, block::Bullets, block::Cautions, block::Fields,
                 block::Listing, block::Picture, block::Figure, Table, Prose>;
using Blocks = std::vector<Block>;

struct Document {
  std::string title, language;
  Blocks blocks;
  fs::path word_styles = {};             // a .docx to take them from; empty for gpulab's own
  std::vector<fs::path> made_from = {};  // files that it must not be saved over
  Strings remarks = {};                  // for its author, and no part of it
};

// Puts "Figure 1." and "Table 1." before the captions.
void number_captions(Blocks& blocks);
std::vector<InkedLine> lines_of_listing(const block::Listing& listing);
std::vector<InkedLine> lines_of_code_block(const Prose& code);
// Its width on a page of about 640, up to `most`.
int shown_width(const QImage& image, int most);
inline constexpr int widest_picture = 600;
inline int most_width_of(const Prose& picture) {
  return picture.number > 0 ? picture.number : widest_picture;
}

// The extension chooses the format: .pdf, .docx, .html or .md. Returns the document's remarks, and
// any on that format.
Strings save_document(Document document, const fs::path& file);

}  // namespace gpulab
