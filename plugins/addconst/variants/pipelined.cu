// Each slice goes in chunks on two streams, so that one chunk comes back while the next goes in.
#include <algorithm>
#include <array>

#include "slice.cuh"

constexpr std::size_t lanes = 2;
constexpr std::size_t least_chunk = 1 << 14, most_chunk = 1 << 22;

static void add_in_chunks(int* a, std::size_t n, int b) {
  const std::size_t chunk = std::clamp(n / 8, least_chunk, most_chunk);
  int* buffers = nullptr;
  CUDA_CHECK(cudaMalloc(&buffers, lanes * chunk * sizeof(int)));
  std::array<cudaStream_t, lanes> streams{};
  for (auto& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));
  for (std::size_t begin = 0, lane = 0; begin < n; begin += chunk, lane = (lane + 1) % lanes) {
    const std::size_t count = std::min(chunk, n - begin);
    int* part = buffers + lane * chunk;
    CUDA_CHECK(cudaMemcpyAsync(part, a + begin, count * sizeof(int), cudaMemcpyHostToDevice,
                               streams[lane]));
    launch_add(part, count, b, streams[lane]);
    CUDA_CHECK(cudaMemcpyAsync(a + begin, part, count * sizeof(int), cudaMemcpyDeviceToHost,
                               streams[lane]));
  }
  for (auto& stream : streams) {
    CUDA_CHECK(cudaStreamSynchronize(stream));
    CUDA_CHECK(cudaStreamDestroy(stream));
  }
  CUDA_CHECK(cudaFree(buffers));
}

void addconst(int* a, std::size_t n, int b) {
  for_each_slice(n,
                 [=](std::size_t begin, std::size_t count) { add_in_chunks(a + begin, count, b); });
}
