// The CUDA runtime's header, for a file that is checked on the CPU. Like nvcc's, it comes before
// every .cu file.
#pragma once

#include "parts/standard.h"

#define __CUDACC_VER_MAJOR__ 13
// The first try has one pass for both sides, so it must fail if the code asks which it is on.
#if defined(GPULAB_LEAN_HEADERS)
#pragma GCC poison __CUDA_ARCH__
#elif !defined(GPULAB_HOST_PASS)
#define __CUDA_ARCH__ 750
#endif
#define CUDART_VERSION 13000
#define CUDA_VERSION 13000

// The toolkit's own guards. Code asks for them, and they keep its headers out if one is named by
// its full path.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __cuda_cuda_h__

// gpulab-rewrite takes these out. They are macros only because code asks whether they are.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__

#define __forceinline__ inline
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))

#include "parts/arithmetic.h"
#include "parts/cooperation.h"
#include "parts/launch.h"
#include "parts/overloads.h"
