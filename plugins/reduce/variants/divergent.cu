// A block adds its values as a tree: neighbours, then every second, then every fourth. The threads
// that still work are spread over all warps, so every warp runs with most of its lanes idle.
#include "passes.cuh"

__global__ void add_block(const float* values, float* sums, std::size_t count) {
  __shared__ float partial[block];
  const unsigned t = threadIdx.x;
  const std::size_t i = std::size_t{blockIdx.x} * block + t;
  partial[t] = i < count ? values[i] : 0;
  for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
    __syncthreads();  // the last level is whole
    if (t % (2 * stride) == 0) partial[t] += partial[t + stride];
  }
  if (t == 0) sums[blockIdx.x] = partial[0];
}

float reduce(const float* x, std::size_t n) { return sum_in_passes(add_block, block, x, n); }
