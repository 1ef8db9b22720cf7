// notes.md: who the student is, and what they have written.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

inline constexpr std::uintmax_t max_notes_bytes = 1'000'000;

struct Byline {
  std::string name, number, group;  // the last is the class
};

struct Notes {
  Byline student;  // from "key: value" lines between two of "---", at the top
  std::string body;
};

Notes parse_notes(const std::string& text);
std::string notes_text(const Notes& notes);

}  // namespace gpulab
