// The link carries data both ways at once. So the vectors go in chunks, and one chunk's result
// comes back while the next chunk goes in. Each stream reuses one small buffer, since allocating
// gigabytes takes as long as copying them.
#include <algorithm>
#include <array>
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr std::size_t lanes = 2;
constexpr std::size_t least_chunk = 1 << 14, most_chunk = 1 << 22;

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const unsigned block = gpulab_param("block", 256U);
  const std::size_t chunk = std::clamp(n / 8, least_chunk, most_chunk);
  double* buffers = nullptr;
  CUDA_CHECK(cudaMalloc(&buffers, lanes * 3 * chunk * sizeof(double)));
  std::array<cudaStream_t, lanes> streams{};
  for (auto& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));

  for (std::size_t begin = 0, lane = 0; begin < n; begin += chunk, lane = (lane + 1) % lanes) {
    const std::size_t count = std::min(chunk, n - begin), bytes = count * sizeof(double);
    double *part_x = buffers + lane * 3 * chunk, *part_y = part_x + chunk, *part_z = part_y + chunk;
    CUDA_CHECK(cudaMemcpyAsync(part_x, x + begin, bytes, cudaMemcpyHostToDevice, streams[lane]));
    CUDA_CHECK(cudaMemcpyAsync(part_y, y + begin, bytes, cudaMemcpyHostToDevice, streams[lane]));
    add<<<(count + block - 1) / block, block, 0, streams[lane]>>>(part_x, part_y, part_z, count);
    CUDA_CHECK(cudaMemcpyAsync(z + begin, part_z, bytes, cudaMemcpyDeviceToHost, streams[lane]));
  }
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  for (auto& stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFree(buffers));
}
