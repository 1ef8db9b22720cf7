// Times vecadd's vectorized kernel with CUDA events and nothing of gpulab's measuring, from a cold
// L2.
#include <algorithm>
#include <cstdio>
#include <gpulab/variant.hpp>
#include <vector>

#include "../plugins/vecadd/variants/vectorized.cu"

__global__ void fill(double* values, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] = sin(static_cast<double>(i));
}

// Holds the stream while the host queues the rest, so that the launch is not between the events.
__global__ void hold() {
  for (const long long start = clock64(); clock64() - start < 200'000;) continue;
}

int main() {
  constexpr std::size_t most = 200'000'000;
  cudaDeviceProp gpu;
  cudaEvent_t start, stop;
  double* all = nullptr;
  char* scratch = nullptr;
  CUDA_CHECK(cudaGetDeviceProperties(&gpu, 0));
  CUDA_CHECK(cudaEventCreate(&start));
  CUDA_CHECK(cudaEventCreate(&stop));
  CUDA_CHECK(cudaMalloc(&all, 3 * most * sizeof(double)));
  CUDA_CHECK(cudaMalloc(&scratch, gpu.l2CacheSize));
  fill<<<2 * most / 256 + 1, 256>>>(all, 2 * most);
  for (const std::size_t n :
       {std::size_t{1000}, std::size_t{100'000}, std::size_t{10'000'000}, most}) {
    std::vector<float> milliseconds(51);
    for (float& sample : milliseconds) {
      CUDA_CHECK(cudaMemsetAsync(scratch, 0, gpu.l2CacheSize));
      hold<<<1, 1>>>();
      CUDA_CHECK(cudaEventRecord(start));
      vecadd(all, all + most, all + 2 * most, n);
      CUDA_CHECK(cudaEventRecord(stop));
      CUDA_CHECK(cudaEventSynchronize(stop));
      CUDA_CHECK(cudaEventElapsedTime(&sample, start, stop));
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    std::printf("n = %zu: %.2f us by events\n", n, 1000 * milliseconds[25]);
  }
}
