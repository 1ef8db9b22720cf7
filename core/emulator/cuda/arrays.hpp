// A CUDA array is device memory like any other here, row after row with no padding.
#pragma once

#include <gpulab/emulator/parts/textures.h>

#include "emulator/cuda/runtime.hpp"

struct cudaArray {
  cudaChannelFormatDesc format;
  cudaExtent extent;  // in elements, and at least 1 each way
  void* data = nullptr;
};

namespace gpulab::emulator {

inline std::size_t bytes_of(const cudaChannelFormatDesc& format) {
  return static_cast<std::size_t>(format.x + format.y + format.z + format.w) / 8;
}

bool is_array(cudaArray_const_t array);

}  // namespace gpulab::emulator
