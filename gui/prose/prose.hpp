// Markdown, parsed. It has no kind for HTML, so whatever was typed can only be text.
#pragma once

#include <QImage>
#include <cstdint>
#include <string>
#include <vector>

namespace gpulab {

struct Prose {
  enum class Kind : std::uint8_t {
    paragraph,
    heading,
    quote,
    bullets,
    numbers,
    item,
    code_block,
    rule,
    table,
    row,
    cell,
    text,
    line_break,
    code,
    emphasis,
    strong,
    struck,
    link,
    picture,
    formula,
    shown_formula,
  };
  enum class Align : std::uint8_t { left, centre, right };

  Kind kind = Kind::text;
  std::string text = {};  // also a link's address, a picture's caption, or a formula as typed
  std::vector<Prose> parts = {};
  int number = 0;             // a heading's level, where a list starts, or a picture's width
  Align align = Align::left;  // of a cell
  std::string detail = {};    // a code block's language, or a formula's TeX
  QImage image = {};
  std::string mathml = {};  // once a formula is typeset

  bool is_formula() const { return kind == Kind::formula || kind == Kind::shown_formula; }
  // Without its marks.
  std::string plain_text() const {
    std::string all = kind == Kind::link ? "" : text;
    for (const Prose& part : parts) all += part.plain_text();
    return all;
  }
};

}  // namespace gpulab
