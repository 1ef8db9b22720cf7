// failed: same-elements
#include <cstddef>
#include <cstdio>
#include <gpulab/cuda_check.hpp>
__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  int i = blockIdx.x * gridDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double *dx, *dy, *dz;
  size_t bytes = n * sizeof(double);
  cudaMalloc(&dx, bytes);
  cudaMalloc(&dy, bytes);
  cudaMalloc(&dz, bytes);
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, bytes, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
