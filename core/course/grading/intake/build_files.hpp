// What the answer to a task is built with.
#pragma once

#include "course/grading/intake/task_file.hpp"

namespace gpulab {

struct BuildFiles {
  std::string main;  // the answer, in its own folder and under the task's name
  Contents all = {};
  Strings own = {};  // the answer, and those of the student's files that it includes
};

// The student's sources, with the starters' other files where the student has none of that name.
// Copies of the lab's headers are left out, so that the lab's own are used.
BuildFiles files_to_build(const Contents& sources, const std::string& path, const Task& task,
                          const Assignment& assignment);

}  // namespace gpulab
