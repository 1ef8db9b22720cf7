// In every CUDA module: why its runtime cannot use the GPU, or null. The worker asks before the
// first call.
#pragma once

#include <cuda_runtime.h>

extern "C" __attribute__((weak, visibility("default"))) const char* gpulab_obstacle() {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}
