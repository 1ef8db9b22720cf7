// Where a workspace's tasks stand, as far as its files tell without any being run.
#pragma once

#include "work/saved_verdict.hpp"

namespace gpulab {

struct TaskStanding {
  std::string file;
  std::optional<SavedVerdict> verdict =
      {};                    // of those in several languages, the one that says most
  bool has_changed = false;  // since that verdict
  std::string lab_title = {}, goal = {};
  std::string shortcoming = {};  // its first finding, unless it is complete

  const Json* report() const { return verdict && !has_changed ? &verdict->report : nullptr; }
  std::string text() const;
};

// Those that were checked, and then the other files that run.yaml lists. None for no workspace.
std::vector<TaskStanding> standings_in(const fs::path& workspace);

}  // namespace gpulab
