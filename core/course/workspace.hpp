// A student's folder for one lab. Its run.yaml says which.
#pragma once

#include "config/lab_file.hpp"
#include "config/workspace_config.hpp"
#include "plugin/catalog.hpp"
#include "toolchain/authors_files.hpp"

namespace gpulab {

struct Workspace {
  fs::path folder;
  LabPointer lab;
  std::vector<Task> tasks;

  // Throws, with the tasks that there are.
  const Task& task_named(const std::string& name) const;
  // The task that run.yaml gives the file, else the one that it is named after, else the only one
  // in its language.
  const Task& task_for(const fs::path& file) const;
};

// With a `lab`, any folder will do.
Workspace open_workspace(const fs::path& folder, const std::string& lab, const Warn& warn);
// The nearest folder at or above this one that has a run.yaml, or else this one.
fs::path workspace_around(const fs::path& folder);

}  // namespace gpulab
