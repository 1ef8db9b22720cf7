// Each element adds the one 1 before it, then 2, then 4. After log n passes all are whole. That is
// very parallel, but it does log n times the work of the serial loop.
#include <cstddef>
#include <gpulab/cuda_check.hpp>
#include <utility>

constexpr int block = 256;

__global__ void shift_by_one(const int* x, int* sums, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * block + threadIdx.x;
  if (i < n) sums[i] = i == 0 ? 0 : x[i - 1];
}

// Into another array, since its neighbour may not have read this element yet.
__global__ void add_earlier(const int* from, int* to, std::size_t distance, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * block + threadIdx.x;
  if (i < n) to[i] = from[i] + (i >= distance ? from[i - distance] : 0);
}

void scan(const int* x, int* sums, std::size_t n) {
  int* spare = nullptr;
  CUDA_CHECK(cudaMalloc(&spare, n * sizeof(int)));
  int *from = sums, *to = spare;
  // Start in the array from which the last pass ends in sums.
  for (std::size_t distance = 1; distance < n; distance *= 2) std::swap(from, to);
  const std::size_t blocks = (n + block - 1) / block;
  shift_by_one<<<blocks, block>>>(x, from, n);
  for (std::size_t distance = 1; distance < n; distance *= 2) {
    add_earlier<<<blocks, block>>>(from, to, distance, n);
    std::swap(from, to);
  }
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(spare));
}
