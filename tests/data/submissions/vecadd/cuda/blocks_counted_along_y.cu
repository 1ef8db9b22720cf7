// failed: bad-launch
#include <cuda_runtime.h>
#include <cstddef>

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t row = blockIdx.y * std::size_t(blockDim.y) + threadIdx.y;
  const std::size_t i = row * 32 + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  cudaMalloc(&dx, bytes);
  cudaMalloc(&dy, bytes);
  cudaMalloc(&dz, bytes);
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, bytes, cudaMemcpyHostToDevice);
  const dim3 block(32, 8);
  const dim3 grid(1, (n + 255) / 256);
  add<<<grid, block>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
