// Judges the technique that a task asks for. That never changes whether the file is right.
#pragma once

#include "check/choose.hpp"
#include "check/collect/subject.hpp"

namespace gpulab {

// For a file that has passed. In grading also for one that is right in part, since points are at
// stake.
std::vector<JudgedRequirement> judge_requirements(const Subject& subject,
                                                  const Selection& selection);

}  // namespace gpulab
