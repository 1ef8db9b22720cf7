// The files of a grading's folder that are for people: the marks that go in, and the grades that
// come out.
#pragma once

#include "course/grading/class.hpp"
#include "course/grading/course_sheet.hpp"
#include "results/table.hpp"

namespace gpulab {

// By student, from marks.csv.
std::map<std::string, Marks> marks_of(const Class& graded, const Warn& warn);

struct GradeFilesOptions {
  std::optional<CourseSheet> sheet;  // to fill in a copy of
  std::optional<double> out_of;      // what the sheet's scores are scaled to
  fs::path results_json;             // for Gradescope, if not empty
  std::function<void(const Table&)> on_summary_table;
  Warn warn;
};

// Writes the grades, the summary and each student's feedback. Returns their names in the folder.
Strings write_grade_files(const Class& graded, const GradeFilesOptions& options);

}  // namespace gpulab
