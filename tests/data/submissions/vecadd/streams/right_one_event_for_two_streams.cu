// passed: requirement-unmet
#include <cuda_runtime.h>
#include <cstddef>

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = blockIdx.x * std::size_t(blockDim.x) + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  cudaMalloc(&dx, bytes);
  cudaMalloc(&dy, bytes);
  cudaMalloc(&dz, bytes);
  cudaStream_t s[3];
  for (auto& t : s) cudaStreamCreate(&t);
  cudaEvent_t arrived;
  cudaEventCreate(&arrived);
  cudaMemcpyAsync(dx, x, bytes, cudaMemcpyHostToDevice, s[0]);
  cudaEventRecord(arrived, s[0]);
  cudaStreamWaitEvent(s[2], arrived);
  cudaMemcpyAsync(dy, y, bytes, cudaMemcpyHostToDevice, s[1]);
  cudaEventRecord(arrived, s[1]);
  cudaStreamWaitEvent(s[2], arrived);
  add<<<(n + 255) / 256, 256, 0, s[2]>>>(dx, dy, dz, n);
  cudaMemcpyAsync(z, dz, bytes, cudaMemcpyDeviceToHost, s[2]);
  cudaDeviceSynchronize();
  cudaEventDestroy(arrived);
  for (auto& t : s) cudaStreamDestroy(t);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
