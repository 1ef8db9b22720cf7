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

}  // namespace gpulab
