// What to try next.
#pragma once

#include "profile/gpu_model.hpp"
#include "profile/profile.hpp"

namespace gpulab {

// For each kernel, and for the copies and the loops.
void add_advice(Profile& profile, const GpuModel& gpu);

}  // namespace gpulab
