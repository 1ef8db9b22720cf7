// One GPU thread for each element. The vectors must travel to the GPU and the result back.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t bytes = n * sizeof(double);
  const unsigned block = gpulab_param("block", 256U);
  double *device_x = nullptr, *device_y = nullptr, *device_z = nullptr;
  CUDA_CHECK(cudaMalloc(&device_x, bytes));
  CUDA_CHECK(cudaMalloc(&device_y, bytes));
  CUDA_CHECK(cudaMalloc(&device_z, bytes));
  CUDA_CHECK(cudaMemcpy(device_x, x, bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(device_y, y, bytes, cudaMemcpyHostToDevice));
  add<<<(n + block - 1) / block, block>>>(device_x, device_y, device_z, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(z, device_z, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device_x));
  CUDA_CHECK(cudaFree(device_y));
  CUDA_CHECK(cudaFree(device_z));
}
