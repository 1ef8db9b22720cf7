// NVIDIA's own tuned histogram: the yardstick. A first call with no storage asks how much it needs.
#include <cstddef>
#include <cub/device/device_histogram.cuh>
#include <gpulab/cuda_check.hpp>

void histogram(const unsigned char* x, unsigned* bins, std::size_t n) {
  const auto count = [=](void* storage, std::size_t& bytes) {
    constexpr int edges = 257;
    return cub::DeviceHistogram::HistogramEven(storage, bytes, x, bins, edges, 0, 256,
                                               static_cast<std::ptrdiff_t>(n));
  };
  void* storage = nullptr;
  std::size_t bytes = 0;
  CUDA_CHECK(count(nullptr, bytes));
  CUDA_CHECK(cudaMalloc(&storage, bytes));
  CUDA_CHECK(count(storage, bytes));
  CUDA_CHECK(cudaFree(storage));
}
