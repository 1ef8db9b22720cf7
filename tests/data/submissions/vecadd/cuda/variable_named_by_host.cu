// failed: host-pointer
#include <omp.h>
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <vector>
__device__ size_t len[1];
__global__ void add(const double* x, const double* y, double* z, size_t* n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < *n) z[i] = x[i] + y[i];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double *dx, *dy, *dz;
  cudaMalloc(&dx, n * 8);
  cudaMalloc(&dy, n * 8);
  cudaMalloc(&dz, n * 8);
  cudaMemcpy(dx, x, n * 8, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, n * 8, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(len, &n, sizeof n);
  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, len);
  cudaMemcpy(z, dz, n * 8, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
