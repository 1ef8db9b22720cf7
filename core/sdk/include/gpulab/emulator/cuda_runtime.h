// The CUDA runtime's header, for a file that is checked on the CPU. Like nvcc's, it comes before
// every .cu file, and plain C or C++ may include it too.
#pragma once

#define CUDART_VERSION 13000
#define CUDA_VERSION 13000

// The toolkit's own guards. Code asks for them, and they keep its headers out if one is named by
// its full path.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#define __forceinline__ inline
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI

#ifdef __CUDACC__
#include "parts/standard.h"

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
// The first try has one pass for both sides, so it must fail if the code asks which it is on.
#if defined(GPULAB_LEAN_HEADERS)
#pragma GCC poison __CUDA_ARCH__
#elif !defined(GPULAB_HOST_PASS) && defined(GPULAB_PROGRAM)
#define __CUDA_ARCH__ 800
#elif !defined(GPULAB_HOST_PASS)
#define __CUDA_ARCH__ 750
#endif

// gpulab-rewrite takes these out. They are macros only because code asks whether they are.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__

#include "parts/arithmetic.h"
#include "parts/cooperation.h"
#include "parts/launch.h"
#include "parts/reductions.h"
#else
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#include "parts/runtime.h"
#ifdef __cplusplus
#include "parts/overloads.h"
#endif

// Few tasks use the rest, so their first try is spared it.
#ifndef GPULAB_LEAN_HEADERS
#include "parts/graphs.h"
#include "parts/retired.h"
#include "parts/textures.h"
#include "parts/tuning.h"
#ifdef __CUDACC__
#include "parts/fetches.h"
#include "parts/rare_arithmetic.h"
#include "parts/texture_references.h"
#endif
#endif
