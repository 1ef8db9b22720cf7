// Which parts of C, C++ or CUDA get which colour, for reports and for the window.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gpulab {

enum class Ink : std::uint8_t { plain, comment, keyword, cuda, directive, literal, line_number };

struct Inked {
  std::string text;
  Ink ink = Ink::plain;
};
using InkedLine = std::vector<Inked>;

// The texts of a line add up to it.
std::vector<InkedLine> ink_code(const std::string& code);

// 0xRRGGBB
std::uint32_t colour_of(Ink ink, bool on_dark = false);

}  // namespace gpulab
