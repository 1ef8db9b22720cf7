// What a tensor core does for a warp.
#pragma once

#include <span>

#include "emulator/machine/thread.hpp"

namespace gpulab::emulator {

// The value of each of the 32 lanes points to its MatrixProduct.
void multiply_in_warp(std::span<const Thread> warp);

}  // namespace gpulab::emulator
