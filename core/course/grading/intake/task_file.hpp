// Which of a student's files is the answer to a task.
#pragma once

#include "config/lab_file.hpp"
#include "course/archive.hpp"

namespace gpulab {

// What the lab hands out, and asks for.
struct Assignment {
  std::vector<Task> tasks;    // those that are graded
  Strings task_files = {};    // of all the lab's tasks
  Contents starters = {};     // the tasks' first versions, and what comes with them
  Contents lab_headers = {};  // which are the lab's, whatever was handed in
};

Assignment assignment_of(const LabPointer& lab, std::vector<Task> tasks);

struct TaskFile {
  std::string path;     // among the sources; empty if there is none, or no telling which
  std::string problem;  // for the student and the instructor
  bool is_ambiguous = false;
};

TaskFile find_task_file(const Contents& sources, const Task& task, const Assignment& assignment);

// One with its name; failing that, one in its language that is no other file of the assignment.
TaskFile find_further_file(const Contents& sources, const std::string& wanted,
                           const fs::path& first, const Assignment& assignment);

}  // namespace gpulab
