// failed: shared-race
#include <algorithm>
#include <cstddef>

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = blockIdx.x * 256ul + threadIdx.x;
  __shared__ int odd[256];
  odd[threadIdx.x] = 0;
  __syncthreads();
  odd[threadIdx.x] = i < n && isnan(x[i]);
  if (threadIdx.x < 128) odd[threadIdx.x] += odd[threadIdx.x + 128];
  __syncthreads();
  if (i < n) z[i] = odd[threadIdx.x % 128] ? 0 : x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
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
