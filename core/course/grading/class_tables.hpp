// What the instructor reads of a class.
#pragma once

#include "course/grading/grade.hpp"
#include "results/table.hpp"

namespace gpulab {

std::string grades_csv(const std::vector<Grade>& grades);

// The scores, each part's verdicts and the commonest mistakes; then, for a file, what needs a look.
std::vector<Table> class_summary(const std::string& lab, const std::vector<Grade>& grades);
Table problems_table(const std::vector<Grade>& grades);

}  // namespace gpulab
