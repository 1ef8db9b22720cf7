// failed: tail-unwritten
#include <cuda_runtime.h>
#include <cstddef>

__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  cudaMalloc(&dx, bytes);
  cudaMalloc(&dy, bytes);
  cudaMalloc((void**)&dz, bytes);
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, bytes, cudaMemcpyHostToDevice);
  const size_t blocks = n > 65535 * 256 ? 65535 : (n + 255) / 256;
  add<<<blocks, 256>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
