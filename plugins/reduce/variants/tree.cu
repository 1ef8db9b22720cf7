// The upper half is added to the lower, so the threads that still work are neighbours. A warp then
// works with all of its lanes, or not at all.
#include "passes.cuh"

__global__ void add_block(const float* values, float* sums, std::size_t count) {
  __shared__ float partial[block];
  const unsigned t = threadIdx.x;
  const std::size_t i = std::size_t{blockIdx.x} * block + t;
  partial[t] = i < count ? values[i] : 0;
  for (unsigned half = block / 2; half > 0; half /= 2) {
    __syncthreads();  // the last level is whole
    if (t < half) partial[t] += partial[t + half];
  }
  if (t == 0) sums[blockIdx.x] = partial[0];
}

float reduce(const float* x, std::size_t n) { return sum_in_passes(add_block, block, x, n); }
