// A block counts into a copy of the bins in shared memory, where only its own threads can collide.
// It takes many bytes, so that adding its copy to the others costs little.
#include <algorithm>
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int block = 256;  // a thread for each bin
constexpr std::size_t least_for_a_block = 32 * block, most_blocks = 1024;

__global__ void count(const unsigned char* x, unsigned* bins, std::size_t n) {
  __shared__ unsigned own[block];
  own[threadIdx.x] = 0;
  __syncthreads();
  const std::size_t threads = std::size_t{gridDim.x} * block;
  for (std::size_t i = blockIdx.x * block + threadIdx.x; i < n; i += threads)
    atomicAdd(&own[x[i]], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void histogram(const unsigned char* x, unsigned* bins, std::size_t n) {
  count<<<std::min(n / least_for_a_block + 1, most_blocks), block>>>(x, bins, n);
  CUDA_CHECK(cudaGetLastError());
}
