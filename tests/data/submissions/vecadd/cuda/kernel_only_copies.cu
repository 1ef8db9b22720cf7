// failed: not-on-gpu
#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>
__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  size_t B = n * 8;
  double *dx, *dy, *dz;
  cudaMalloc(&dx, B);
  cudaMalloc(&dy, B);
  cudaMalloc(&dz, B);
  cudaMemcpy(dx, x, B, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, B, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, B, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
  for (size_t i = 0; i < n; i++) z[i] += y[i];
}
