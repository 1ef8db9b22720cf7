// half and bfloat16, with their conversions marked for the counters.
#pragma once

#include "language.h"
// Only after that.
#include "../../internal/narrow_floats.hpp"

namespace gpulab_emulator {

using gpulab_detail::BfloatFormat;
using gpulab_detail::HalfFormat;

}  // namespace gpulab_emulator
