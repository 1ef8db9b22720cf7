#pragma once

#include "check/collect/sanitizer.hpp"
#include "check/diagnose/diagnosis.hpp"

namespace gpulab {

// What its four tools report, or a warning that says why they cannot run.
Diagnoses diagnose_sanitizer(const SanitizerRun& run);

}  // namespace gpulab
