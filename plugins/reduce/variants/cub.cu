// NVIDIA's own tuned sum: the yardstick. A first call with no storage asks how much it needs.
#include <cstddef>
#include <cub/device/device_reduce.cuh>
#include <gpulab/cuda_check.hpp>

float reduce(const float* x, std::size_t n) {
  float* on_gpu = nullptr;
  void* storage = nullptr;
  std::size_t bytes = 0;
  CUDA_CHECK(cudaMalloc(&on_gpu, sizeof(float)));
  CUDA_CHECK(cub::DeviceReduce::Sum(nullptr, bytes, x, on_gpu, n));
  CUDA_CHECK(cudaMalloc(&storage, bytes));
  CUDA_CHECK(cub::DeviceReduce::Sum(storage, bytes, x, on_gpu, n));
  float sum = 0;
  CUDA_CHECK(cudaMemcpy(&sum, on_gpu, sizeof sum, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(storage));
  CUDA_CHECK(cudaFree(on_gpu));
  return sum;
}
