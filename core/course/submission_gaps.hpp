#pragma once

#include "course/archive.hpp"
#include "course/workspace.hpp"

namespace gpulab {

bool is_report(const fs::path& file);

// A sentence for each thing that is missing, unanswered or out of date.
Strings gaps_in_submission(const Workspace& workspace, const Contents& contents);

}  // namespace gpulab
