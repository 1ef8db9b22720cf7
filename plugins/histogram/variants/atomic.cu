// Many threads may hit one bin at once, so each adds with an atomic. Those on one address take
// turns, all over the GPU.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int block = 256;

__global__ void count(const unsigned char* x, unsigned* bins, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * block + threadIdx.x;
  if (i < n) atomicAdd(&bins[x[i]], 1);
}

void histogram(const unsigned char* x, unsigned* bins, std::size_t n) {
  count<<<(n + block - 1) / block, block>>>(x, bins, n);
  CUDA_CHECK(cudaGetLastError());
}
