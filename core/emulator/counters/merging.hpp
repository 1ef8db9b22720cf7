// What nvcc does to the loads and stores of straight code, and GCC has not: it joins neighbours
// into one wide access, and keeps in a register what it has loaded.
#pragma once

#include "emulator/counters/request.hpp"

namespace gpulab::emulator {

// Widens some, and marks those that they take in. With `has_restrict`, a store to one buffer cannot
// change another.
void merge_requests(std::span<WarpRequest> requests, bool has_restrict);

}  // namespace gpulab::emulator
