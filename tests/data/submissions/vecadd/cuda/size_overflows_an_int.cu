// failed: out-of-bounds
#include <omp.h>
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <vector>
__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double *dx, *dy, *dz;
  cudaMalloc(&dx, n * 8);
  cudaMalloc(&dy, n * 8);
  cudaMalloc(&dz, n * 8);
  int total = 2 * n * sizeof(double);
  cudaMemcpy(dx, x, total / 2, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, total / 2, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, n * 8, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
