// Variables that the threads of an OpenMP loop share and write. The optimizer often keeps one in a
// register, so that no number of runs would show the race.
#pragma once

#include "check/finding.hpp"

namespace gpulab {

// `listing` holds GCC's GIMPLE of the file's parallel regions, with line numbers.
std::vector<Finding> shared_variable_findings(const std::string& listing);

}  // namespace gpulab
