// CUDA as clangd needs it, whatever toolkit the machine has or lacks: clang's own CUDA headers fit
// only some releases. A workspace's .clangd names this file; nothing is compiled with it.
#pragma once

#include <cstddef>

// What kernels may call is read as being for both sides. The rest of the standard library must be
// read outside of that.
#pragma clang force_cuda_host_device begin
#include <cassert>
#include <cstdlib>
#include <cstring>
#pragma clang force_cuda_host_device end

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#include <algorithm>
#include <cstdio>
#include <limits>
#include <new>
extern "C" __device__ int printf(const char* format, ...);
#undef __host__
#undef __device__

#pragma clang force_cuda_host_device begin
#define __CUDACC__
#include "../emulator/cuda_runtime.h"
#pragma clang force_cuda_host_device end

#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// clang turns <<< >>> into a call of one of these.
int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = nullptr);
int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                cudaStream_t stream = nullptr);
