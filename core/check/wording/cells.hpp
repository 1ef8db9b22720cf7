// Where an output is wrong, to be seen at a glance.
#pragma once

#include "check/collect/comparison.hpp"

namespace gpulab {

// The values of a small output, a map of a middling grid, or the stretch of a list where it first
// goes wrong. Else "".
std::string cells_text(const Comparison& output);
// A PNG of a grid: right cells in grey by their value, wrong ones red, unwritten ones blue.
std::string difference_picture(const Comparison& output);

}  // namespace gpulab
