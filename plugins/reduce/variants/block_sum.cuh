// The sum of one value from each thread of a block, for its thread 0.
#pragma once

#include "passes.cuh"

constexpr int warp = 32;

// For lane 0. A shuffle reads another lane's register, and waits for the lanes in its mask.
__device__ inline float warp_sum(float value) {
  for (int half = warp / 2; half > 0; half /= 2) value += __shfl_down_sync(0xffffffff, value, half);
  return value;
}

__device__ inline float block_sum(float value) {
  __shared__ float of_warp[block / warp];
  value = warp_sum(value);
  if (threadIdx.x % warp == 0) of_warp[threadIdx.x / warp] = value;
  __syncthreads();
  if (threadIdx.x >= warp) return 0;
  return warp_sum(threadIdx.x < block / warp ? of_warp[threadIdx.x] : 0);
}
