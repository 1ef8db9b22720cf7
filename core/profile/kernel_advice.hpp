#pragma once

#include "profile/gpu_model.hpp"
#include "profile/profile.hpp"

namespace gpulab {

// At most three things to try, and first what bears on its limit. Each names the count that it
// rests on.
Strings advice_for(const KernelProfile& kernel, const GpuModel& gpu);

}  // namespace gpulab
