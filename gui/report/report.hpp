#pragma once

#include "document/document.hpp"
#include "report/evidence.hpp"
#include "work/notes.hpp"

namespace gpulab {

// What is empty is as the evidence, the notes or the user's language has it.
struct ReportRequest {
  std::string title = {}, baseline = {};
  Byline student = {};
  std::string form = {};
  fs::path notes = {}, reference_doc = {};
};

Document make_report(const Evidence& evidence, const ReportRequest& request);

// Returns remarks for its author. The workspace remembers what it was made from, for `submit`.
Strings write_report(const Evidence& evidence, const ReportRequest& request, const fs::path& file);

}  // namespace gpulab
