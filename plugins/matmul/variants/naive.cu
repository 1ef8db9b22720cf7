// A thread for each element of c. Neighbouring threads take neighbouring columns, so a warp's loads
// of b coalesce.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int side = 16;

__global__ void product(const float* a, const float* b, float* c, int m, int n, int k) {
  const std::ptrdiff_t row = blockIdx.y * side + threadIdx.y,
                       column = blockIdx.x * side + threadIdx.x;
  if (row >= m || column >= n) return;
  float sum = 0;
  for (std::ptrdiff_t l = 0; l < k; ++l) sum += a[row * k + l] * b[l * n + column];
  c[row * n + column] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  product<<<dim3((n + side - 1) / side, (m + side - 1) / side), dim3(side, side)>>>(a, b, c, m, n,
                                                                                    k);
  CUDA_CHECK(cudaGetLastError());
}
