// Runs a task's cases on one processor, smallest first, and has each diagnosed.
#pragma once

#include "check/examination.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

// The module may have failed to build.
Examination examine(const Subject& subject, const Module& module, Processor processor);

Examination obstructed(Processor processor, const Obstacle& obstacle);

}  // namespace gpulab
