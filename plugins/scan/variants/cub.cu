// NVIDIA's own tuned scan and selection: the yardsticks. A first call with no storage asks how much
// it needs.
#include <cstddef>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <gpulab/cuda_check.hpp>

void scan(const int* x, int* sums, std::size_t n) {
  const int values = static_cast<int>(n);
  void* storage = nullptr;
  std::size_t bytes = 0;
  CUDA_CHECK(cub::DeviceScan::ExclusiveSum(nullptr, bytes, x, sums, values));
  CUDA_CHECK(cudaMalloc(&storage, bytes));
  CUDA_CHECK(cub::DeviceScan::ExclusiveSum(storage, bytes, x, sums, values));
  CUDA_CHECK(cudaFree(storage));
}

struct IsPositive {
  __device__ bool operator()(int value) const { return value > 0; }
};

std::size_t compact(const int* x, int* kept, std::size_t n) {
  const int values = static_cast<int>(n);
  int* on_gpu = nullptr;
  void* storage = nullptr;
  std::size_t bytes = 0;
  CUDA_CHECK(cudaMalloc(&on_gpu, sizeof(int)));
  CUDA_CHECK(cub::DeviceSelect::If(nullptr, bytes, x, kept, on_gpu, values, IsPositive()));
  CUDA_CHECK(cudaMalloc(&storage, bytes));
  CUDA_CHECK(cub::DeviceSelect::If(storage, bytes, x, kept, on_gpu, values, IsPositive()));
  int count = 0;
  CUDA_CHECK(cudaMemcpy(&count, on_gpu, sizeof count, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(storage));
  CUDA_CHECK(cudaFree(on_gpu));
  return count;
}
