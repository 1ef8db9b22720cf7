// The maximum or the sum of one value from each thread of a block, for all of them.
#pragma once

#include <cuda_fp16.h>

#include <gpulab/cuda_check.hpp>

constexpr int warp = 32;

struct Maximum {
  static constexpr float neutral = -INFINITY;
  __device__ static float of(float a, float b) { return fmaxf(a, b); }
};

struct Sum {
  static constexpr float neutral = 0;
  __device__ static float of(float a, float b) { return a + b; }
};

// Lanes exchange in pairs, so that each ends with the result.
template <class Operation>
__device__ float warp_reduce(float value) {
  for (int distance = warp / 2; distance > 0; distance /= 2)
    value = Operation::of(value, __shfl_xor_sync(0xffffffff, value, distance));
  return value;
}

// Once for each operation in a kernel, since each has one array. The block is of whole warps.
template <class Operation>
__device__ float block_reduce(float value) {
  __shared__ float of_warp[warp];
  const unsigned lane = threadIdx.x % warp;
  value = warp_reduce<Operation>(value);
  if (lane == 0) of_warp[threadIdx.x / warp] = value;
  __syncthreads();
  return warp_reduce<Operation>(lane < blockDim.x / warp ? of_warp[lane] : Operation::neutral);
}
