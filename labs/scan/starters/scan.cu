// sums[i] = x[0] + ... + x[i - 1], so sums[0] is 0. Both arrays are on the GPU already.
#include <cstddef>
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

constexpr int BLOCK = 256;

__global__ void scan_blocks(const int* x, int* sums, int* totals, std::size_t n) {
  // TODO: scan this block's values in shared memory.
  // TODO: write their sums, and their total to totals[blockIdx.x].
}

void scan(const int* x, int* sums, std::size_t n) {
  // TODO: scan each block, then the totals, and add each block's start to its sums.
}
