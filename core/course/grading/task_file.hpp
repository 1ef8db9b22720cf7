// Which of a student's files is the answer to a task.
#pragma once

#include "config/lab_file.hpp"
#include "course/archive.hpp"

namespace gpulab {

struct TaskFile {
  std::string path;     // among the sources; empty if there is none, or no telling which
  std::string problem;  // for the student and the instructor
  bool is_ambiguous = false;
};

TaskFile find_task_file(const Contents& sources, const Task& task, const std::vector<Task>& tasks);

}  // namespace gpulab
