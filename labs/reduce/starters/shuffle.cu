// Returns the sum of the n floats at x, which are on the GPU already.
#include <cstddef>
#include <gpulab/cuda_check.hpp>  // CUDA_CHECK(call) stops with the reason if the call fails

constexpr int BLOCK = 256;

__global__ void add_block(const float* values, float* sums, std::size_t count) {
  // TODO: add each warp's values with shuffles.
  // TODO: add the warps' sums.
  // TODO: write the block's sum to sums[blockIdx.x].
}

float reduce(const float* x, std::size_t n) {
  // TODO: launch add_block until one value is left, and copy that to the host.
  return 0;
}
