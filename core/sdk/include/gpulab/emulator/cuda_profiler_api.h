// No profiler listens on the emulator.
#pragma once

#include "cuda_runtime.h"

GPULAB_INLINE cudaError_t cudaProfilerStart() { return cudaSuccess; }
GPULAB_INLINE cudaError_t cudaProfilerStop() { return cudaSuccess; }
