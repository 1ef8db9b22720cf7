// A folder in which one answer is built.
#pragma once

#include "base/process.hpp"
#include "course/grading/intake/build_files.hpp"

namespace gpulab {

class Stage {
 public:
  Stage(const BuildFiles& files, const Confine& sandbox);

  const fs::path& file() const { return file_; }
  fs::path cache() const { return folder_ / "cache"; }
  // The sandbox, in which all of the student's files can be read: a header may lie above the
  // answer.
  const Confine& confine() const { return confine_; }

 private:
  TempFolder folder_;
  fs::path file_;
  Confine confine_;
};

}  // namespace gpulab
