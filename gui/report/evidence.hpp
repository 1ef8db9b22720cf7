// What a report or a chart is made from.
#pragma once

#include "data/charts.hpp"
#include "profile/profile.hpp"

namespace gpulab {

struct Evidence {
  std::vector<Results> results = {};
  Profiles profiles = {};
  fs::path workspace = {};  // of the first, or empty

  Runs runs() const;
};

// Results files, profiles, workspaces or folders of results; with none, this folder. Of a folder a
// report takes the newest run of each config, and a chart the newest of all.
Evidence evidence_for_report(Strings names);
Evidence evidence_for_chart(Strings names);

// The workspace that holds a file of results or a profile, or empty.
fs::path workspace_of(const fs::path& file);

// The pictures that a run saved and that are still there, the largest problem first.
std::vector<std::pair<const Measurement*, fs::path>> saved_pictures(const Results& results);

}  // namespace gpulab
