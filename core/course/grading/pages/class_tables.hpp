// What the instructor reads of a class.
#pragma once

#include "course/grading/marking/grade.hpp"
#include "results/table.hpp"

namespace gpulab {

// The columns of grades.csv that are not a part's.
Strings grades_headings();
std::string grades_csv(const std::vector<Grade>& grades, const Rules& rules);
// A speed's ratio, or the status with the kind of the first error.
std::string verdict_text(const GradePart& part);

// The scores, each part's verdicts and the commonest mistakes; then, for a file, what needs a look.
std::vector<Table> class_summary(const std::string& lab, const std::vector<Grade>& grades);
Table problems_table(const std::vector<Grade>& grades);

}  // namespace gpulab
