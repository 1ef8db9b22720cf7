// The lanes of a warp pass their values in registers, so a block needs one barrier and not eight.
#include "block_sum.cuh"

__global__ void add_block(const float* values, float* sums, std::size_t count) {
  const std::size_t i = std::size_t{blockIdx.x} * block + threadIdx.x;
  const float sum = block_sum(i < count ? values[i] : 0);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

float reduce(const float* x, std::size_t n) { return sum_in_passes(add_block, block, x, n); }
