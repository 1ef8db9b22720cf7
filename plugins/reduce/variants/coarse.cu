// Adding in a register is nearly free, and working together is not. So each thread first adds many
// values by itself, whose loads are all in flight at once.
#include "block_sum.cuh"

constexpr int for_a_thread = 32;

__global__ void add_block(const float* values, float* sums, std::size_t count) {
  const std::size_t first = std::size_t{blockIdx.x} * block * for_a_thread + threadIdx.x;
  float sum = 0;
#pragma unroll
  for (int step = 0; step < for_a_thread; ++step) {
    const std::size_t i = first + step * block;  // a warp's lanes still load neighbours
    sum += i < count ? values[i] : 0;
  }
  sum = block_sum(sum);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

float reduce(const float* x, std::size_t n) {
  return sum_in_passes(add_block, block * for_a_thread, x, n);
}
