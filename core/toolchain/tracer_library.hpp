#pragma once

#include "toolchain/module.hpp"

namespace gpulab {

// The library that traces GPUs: the installed one if its CUPTI is here, else one compiled for this
// machine's toolkit.
const Module& tracer_library();

}  // namespace gpulab
