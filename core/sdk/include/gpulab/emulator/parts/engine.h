// What rewritten CUDA code asks of the emulator's library, beside the runtime's functions.
#pragma once

#include <cstdint>

#include "types.h"

#pragma GCC visibility push(default)

namespace gpulab_emulator {

struct Shape {
  dim3 grid, block;
  size_t shared_bytes = 0;
  cudaStream_t stream = nullptr;
};

// Calls run(context) for each thread. The kernel says who it is as it starts, and which threads
// leave by `return`.
cudaError_t launch(const Shape& shape, void (*run)(const void*), const void* context);
void enter(const char* kernel, int most_threads = 1024, int least_blocks = 0);
void leave();

// Returns how many threads voted true.
int barrier(int line, bool vote);
void fence();
[[noreturn]] void trap();
// Ends the check, and skips the task.
[[noreturn]] void lacks(const char* feature);

enum class WarpOp : std::uint8_t { sync, shuffle, ballot, match, active };
// Waits for the lanes in `mask`. A shuffle returns the value of `lane`; the others return a mask of
// lanes.
std::uint64_t meet(WarpOp op, unsigned mask, std::uint64_t value = 0, int lane = 0);
int lane_id();

// The code between these two is one atomic access. `sums` is true if its result depends on every
// other such access.
void begin_atomic(const volatile void* address, size_t bytes, bool sums);
void end_atomic();

}  // namespace gpulab_emulator

// The library changes these as it goes from thread to thread, so to any one thread they are
// constant.
#ifndef GPULAB_EMULATOR_LIBRARY
extern "C" const uint3 threadIdx, blockIdx, blockDim,
    gridDim;  // reads of a dim3 would be checked, for its constructor
#endif
extern "C" char gpulab_dynamic_shared[];

#pragma GCC visibility pop
