// Variables that the threads of an OpenMP loop share and write. The optimizer often keeps one in a
// register, so that no number of runs would show the race.
#pragma once

#include "check/diagnose/diagnosis.hpp"

namespace gpulab {

// `listing` holds GCC's GIMPLE of the file's parallel regions, with line numbers.
Diagnoses diagnose_shared_variables(const std::string& listing);

}  // namespace gpulab
