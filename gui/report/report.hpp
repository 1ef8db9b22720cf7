#pragma once

#include "data/charts.hpp"
#include "report/document.hpp"

namespace gpulab {

struct ReportRequest {
  std::string title, author, baseline;
  std::string form = "en";
  fs::path notes;  // a Markdown file, or empty
};

Document make_report(const Runs& runs, const ReportRequest& request);

// The student's notes for these results: notes.md in the workspace whose results folder holds them.
fs::path notes_beside(const Results& results);

// The pictures that a run saved and that are still there, the largest problem first.
std::vector<std::pair<const Measurement*, fs::path>> saved_pictures(const Results& results);

}  // namespace gpulab
