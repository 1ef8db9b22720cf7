#pragma once

#include "course/grading/marking/grade.hpp"

namespace gpulab {

// A histogram of the scores, in SVG. Those that are pending are drawn paler, at what they are so
// far.
std::string score_chart(const std::vector<Grade>& grades);

}  // namespace gpulab
