// CUDA_CHECK(call) stops the program, with the line and the reason, if a call to the CUDA runtime
// fails.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

inline void gpulab_cuda_check(cudaError_t error, const char* file, int line) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
  std::exit(1);
}

#define CUDA_CHECK(call) gpulab_cuda_check((call), __FILE__, __LINE__)
