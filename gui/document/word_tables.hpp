#pragma once

#include "document/word_nodes.hpp"

namespace gpulab {

struct WordCell {
  Json inlines;
  std::string text;
};
using WordRow = std::vector<WordCell>;

// The first row is its head.
Json word_table(const std::vector<WordRow>& rows, const std::vector<Prose::Align>& aligns,
                int half_points);
// Its blocks, with its caption and its notes.
Json table_of_figures(const Table& table);

}  // namespace gpulab
