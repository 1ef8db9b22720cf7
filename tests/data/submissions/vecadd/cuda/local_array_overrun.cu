// failed: out-of-bounds
#include <algorithm>
#include <cstddef>

__global__ void add(const double* x, const double* y, double* z, std::size_t n, int each) {
  const std::size_t first = (blockIdx.x * 256ul + threadIdx.x) * each;
  double sums[4];
  for (int j = 0; j < each && first + j < n; ++j) sums[j] = x[first + j] + y[first + j];
  for (int j = 0; j < each && first + j < n; ++j) z[first + j] = sums[j];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  cudaMalloc(&dx, bytes);
  cudaMalloc(&dy, bytes);
  cudaMalloc(&dz, bytes);
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, bytes, cudaMemcpyHostToDevice);
  add<<<(n + 1279) / 1280, 256>>>(dx, dy, dz, n, 5);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
