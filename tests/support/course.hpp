#pragma once

#include "course/grading/marking/register.hpp"
#include "support/support.hpp"

namespace gpulab {

// A grading with nothing compiled, so that a test can afford many classes. The one task is out of
// 100, and an answer's text is the number of points that it earns.
class Course : public Desk {
 public:
  // Reads `download` as it is now, with the marks and rules in `output`.
  void grade();
  // Of the student with this label; none while it is pending. Throws if there is no such student.
  std::optional<double> score(const std::string& label) const { return grade_for(label).score(); }
  const Grade& grade_for(const std::string& label) const;
  std::string error() {
    return error_of([&] { grade(); });
  }

  std::string download = "class", output = "out", sheet;
  IntakeOptions intake = {.task_files = {"cuda.cu"}};
  SheetOptions sheet_options;

  std::vector<Grade> grades;
  std::string messages, filled_sheet;
};

}  // namespace gpulab
