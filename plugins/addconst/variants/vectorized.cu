// A thread loads four ints at once. One int for each thread keeps too few bytes in flight to fill
// the memory's pipe.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

__global__ void add_fours(int* a, std::size_t n, int b) {
  std::size_t i = 4 * (std::size_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (i + 3 < n) {
    const int4 four = *reinterpret_cast<const int4*>(a + i);
    *reinterpret_cast<int4*>(a + i) = make_int4(four.x + b, four.y + b, four.z + b, four.w + b);
  } else {
    for (; i < n; ++i) a[i] += b;
  }
}

void addconst(int* a, std::size_t n, int b) {
  const unsigned block = gpulab_param("block", 128U);
  const std::size_t fours = (n + 3) / 4;
  add_fours<<<(fours + block - 1) / block, block>>>(a, n, b);
  CUDA_CHECK(cudaGetLastError());
}
