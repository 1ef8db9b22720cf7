// The least time for each lab's bytes: one pinned copy in and one out, both at once, and nothing
// else.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <gpulab/cuda_check.hpp>
#include <tuple>
#include <vector>

int main() {
  constexpr std::size_t most = 4'800'000'000;
  char *host = nullptr, *device = nullptr;
  cudaStream_t inward, outward;
  CUDA_CHECK(cudaMallocHost(&host, most));
  CUDA_CHECK(cudaMalloc(&device, most));
  CUDA_CHECK(cudaStreamCreate(&inward));
  CUDA_CHECK(cudaStreamCreate(&outward));
  using Lab = std::tuple<const char*, std::size_t, std::size_t>;
  for (const auto& [name, in, out] :
       {Lab{"vecadd", 3'200'000'000, 1'600'000'000}, Lab{"addconst", 1 << 30, 1 << 30},
        Lab{"julia", 0, 1 << 28}}) {
    std::vector<double> milliseconds(11);
    for (double& sample : milliseconds) {
      const auto start = std::chrono::steady_clock::now();
      CUDA_CHECK(cudaMemcpyAsync(device, host, in, cudaMemcpyHostToDevice, inward));
      CUDA_CHECK(cudaMemcpyAsync(host + in, device + in, out, cudaMemcpyDeviceToHost, outward));
      CUDA_CHECK(cudaDeviceSynchronize());
      sample = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                   .count();
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    std::printf("%s: %.2f ms for the bare copies\n", name, milliseconds[5]);
  }
}
