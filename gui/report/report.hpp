#pragma once

#include "data/charts.hpp"
#include "profile/profile.hpp"
#include "report/document.hpp"

namespace gpulab {

struct ReportRequest {
  std::string title, author, baseline;
  std::string form = "en";
  fs::path notes;  // a Markdown file, or empty
  Profiles profiles = {};
};

Document make_report(const Runs& runs, const ReportRequest& request);

// The workspace that holds a file of results or a profile, or empty.
fs::path workspace_of(const fs::path& file);
// The student's notes in a workspace, or empty.
fs::path notes_in(const fs::path& workspace);

// The pictures that a run saved and that are still there, the largest problem first.
std::vector<std::pair<const Measurement*, fs::path>> saved_pictures(const Results& results);

}  // namespace gpulab
