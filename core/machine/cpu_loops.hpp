#pragma once

#include <cstddef>

namespace gpulab {

// The loops that find the CPU's peaks, in the widest vectors that it has.

// Independent multiply-adds that never leave the registers. Returns how many floating-point
// operations that was.
double multiply_adds(bool doubles, std::size_t rounds);
// Reads and writes each element once.
void update_in_place(float* data, std::size_t count);

}  // namespace gpulab
