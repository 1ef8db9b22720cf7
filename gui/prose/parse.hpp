#pragma once

#include "prose/pictures.hpp"
#include "prose/prose.hpp"

namespace gpulab {

// GitHub's Markdown, with formulas. Only comments are left out. Of HTML, <img> and <br> are
// followed, and all else stays text.
std::vector<Prose> parse_markdown(const std::string& markdown, Pictures& pictures);

// Throws if it is too long, or neither UTF-8 nor marked as UTF-16.
std::string read_markdown(const fs::path& file);

}  // namespace gpulab
