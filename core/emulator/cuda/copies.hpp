#pragma once

#include "emulator/cuda/runtime.hpp"

namespace gpulab::emulator {

// Null stands for the synchronous form of a call.
using StreamIfAsync = std::optional<cudaStream_t>;

// Each element gets the low bytes of the value.
cudaError_t fill_memory(const char* call, Extent to, int value, std::size_t element_bytes,
                        const StreamIfAsync& queue);

}  // namespace gpulab::emulator
