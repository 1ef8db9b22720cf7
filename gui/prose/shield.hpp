// Markdown would take the underscores from __global__, the stars from 2*n*n and the backslashes
// from a formula, and would hide a line such as "[1]: address". So before it is parsed such text
// is swapped for a mark that the parser leaves alone.
#pragma once

#include "prose/prose.hpp"

namespace gpulab {

class Shield {
 public:
  // Its lines keep their order, though a formula's become one.
  std::string over(const std::string& markdown);

  // The parsed text, with what was swapped as text, code or formulas.
  std::vector<Prose> parts_of(std::string_view text) const;
  std::string as_typed(std::string_view text) const;

 private:
  std::string mark_for(Prose hidden);

  std::vector<Prose> hidden_;
};

}  // namespace gpulab
