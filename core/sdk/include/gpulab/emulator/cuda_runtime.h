// The CUDA runtime's header, for a file that is checked on the CPU. Like nvcc's, it comes before
// every .cu file.
#pragma once

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <new>
#include <utility>

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDA_ARCH__ 750
#define CUDART_VERSION 13000
#define CUDA_VERSION 13000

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
