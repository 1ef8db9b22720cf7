// A thread that loads one byte at a time leaves the memory idle. This one loads 16.
#include <algorithm>
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int block = 256;  // a thread for each bin
constexpr std::size_t least_for_a_block = 32 * block, most_blocks = 1024;

__device__ void count_four(unsigned* own, unsigned word) {
#pragma unroll
  for (int shift = 0; shift < 32; shift += 8) atomicAdd(&own[word >> shift & 255], 1);
}

__global__ void count(const unsigned char* x, unsigned* bins, std::size_t n) {
  __shared__ unsigned own[block];
  own[threadIdx.x] = 0;
  __syncthreads();
  const std::size_t first = blockIdx.x * block + threadIdx.x,
                    threads = std::size_t{gridDim.x} * block, loads = n / sizeof(uint4);
  for (std::size_t i = first; i < loads; i += threads) {
    const uint4 words = reinterpret_cast<const uint4*>(x)[i];
    count_four(own, words.x);
    count_four(own, words.y);
    count_four(own, words.z);
    count_four(own, words.w);
  }
  // The last few bytes do not fill a load.
  if (const std::size_t i = loads * sizeof(uint4) + first; i < n) atomicAdd(&own[x[i]], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void histogram(const unsigned char* x, unsigned* bins, std::size_t n) {
  count<<<std::min(n / least_for_a_block + 1, most_blocks), block>>>(x, bins, n);
  CUDA_CHECK(cudaGetLastError());
}
