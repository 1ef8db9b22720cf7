// Which of a student's files is the answer to a task, and what it is built with.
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

struct BuildFiles {
  std::string main;  // the answer, in its own folder and under the task's name
  Contents all = {};
  Strings own = {};  // the answer, and those of the student's files that it includes
};

// The student's sources, with the lab's headers where the student has none of that name.
BuildFiles files_to_build(const Contents& sources, const std::string& path, const Task& task,
                          const Assignment& assignment);

}  // namespace gpulab
