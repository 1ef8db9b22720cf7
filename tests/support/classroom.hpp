#pragma once

#include "course/grading/marking/sheet.hpp"
#include "support/support.hpp"

namespace gpulab {

// A desk with a copy of vecadd, in lab/, whose lab.yaml a test may change. It grades class/ into
// out/, with no GPU.
class Classroom : public Desk {
 public:
  Classroom();

  static std::string sample(const std::string& name) {
    return read_file(source_path("tests/data/submissions/vecadd") / name);
  }
  // A right answer to the task openmp that first runs `statements`.
  static std::string openmp_after(const std::string& statements, const std::string& before = "");

  void set_lab_file(const std::string& text) const { write("lab/vecadd/lab.yaml", text); }
  Reply grade(const Strings& flags = {}, const std::string& submissions = "class") const;
  // A cell of grades.csv.
  std::string cell(const std::string& student, const std::string& column,
                   const std::string& folder = "out") const;
  std::string feedback(const std::string& student) const {
    return read_file(*this / "out/feedback" / (student + ".txt"));
  }
};

}  // namespace gpulab
