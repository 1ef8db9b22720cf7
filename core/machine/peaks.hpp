#pragma once

#include "machine/gpu_turn.hpp"

namespace gpulab {

// Takes a few seconds, once for each set of hardware; after that it reads the cache. It also sets
// `busy`.
void add_peaks(Machine& machine, const GpuTurn& turn, bool measure_again = false);

}  // namespace gpulab
