// What a student hands in.
#pragma once

#include "course/archive.hpp"
#include "course/workspace.hpp"

namespace gpulab {

// The sources, configs, notes, results and reports. `warn` hears of what is missing or out of date.
Contents submission_of(const Workspace& workspace, const Warn& warn);

}  // namespace gpulab
