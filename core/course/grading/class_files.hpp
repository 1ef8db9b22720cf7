// The files of a grading's folder that are for people: the marks that go in, and the grades that
// come out.
#pragma once

#include "course/grading/class.hpp"
#include "course/grading/marking/register.hpp"
#include "results/table.hpp"

namespace gpulab {

struct GradeFilesOptions {
  std::optional<CourseSheet> sheet;  // to fill in a copy of
  std::string encoding;
  fs::path results_json;  // for Gradescope, if not empty
  Strings command;        // that grades this class, from any folder
  std::function<void(const Table&)> on_summary_table;
  Warn warn;
};

// Throws for whatever is wrong in the rules, the marks or the sheet.
Register register_of(const Class& graded, Roster& roster, const GradeFilesOptions& options,
                     const Warn& warn);

// Writes the grades, the pages and each student's feedback. Returns their names in the folder.
Strings write_grade_files(const Class& graded, Roster& roster, const GradeFilesOptions& options);

}  // namespace gpulab
