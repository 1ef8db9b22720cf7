// A whole run that is made of parts: which of them are still to be run, and the file that joins
// them.
#pragma once

#include "course/cluster/run_parts.hpp"

namespace gpulab {

// Joins the parts that another scheduler has run, and writes `file`. Throws if there are none.
Merged merge_run(const Plan& plan, const fs::path& file);

struct SplitOptions {
  bool resume = false;  // else the parts of an earlier run are deleted
  std::size_t most_parts = usual_parts;
  // Has the parts with these numbers run, and waits for their end.
  std::function<void(const std::vector<std::size_t>& numbers, std::size_t count)> run_parts;
};

// Runs the parts that are missing, and writes `file` before and after.
Merged run_split(const Plan& plan, const fs::path& file, const SplitOptions& options);

}  // namespace gpulab
