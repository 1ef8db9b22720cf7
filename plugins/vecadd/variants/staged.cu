// Most data is not in pinned memory, and pinning it takes longer than copying it. The driver then
// moves it through a pinned buffer of its own, with one core. Here every core does that, each with
// a small buffer and a stream, so some fill theirs while the link carries the others.
#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <gpulab/cuda_check.hpp>
#include <vector>

constexpr std::size_t least_chunk = 1 << 14, most_chunk = 1 << 18;
constexpr int most_lanes = 16;  // more would only wait for the link

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

// Both of its buffers hold a chunk of x, then of y, then of z.
struct Lane {
  double *pinned = nullptr, *device = nullptr;
  cudaStream_t stream = nullptr;

  Lane() {
    CUDA_CHECK(cudaMallocHost(&pinned, 3 * most_chunk * sizeof(double)));
    CUDA_CHECK(cudaMalloc(&device, 3 * most_chunk * sizeof(double)));
    CUDA_CHECK(cudaStreamCreate(&stream));
  }

  void add_chunk(const double* x, const double* y, double* z, std::size_t n, unsigned block) const {
    const std::size_t bytes = n * sizeof(double);
    std::copy_n(x, n, pinned);
    std::copy_n(y, n, pinned + n);
    CUDA_CHECK(cudaMemcpyAsync(device, pinned, 2 * bytes, cudaMemcpyHostToDevice, stream));
    add<<<(n + block - 1) / block, block, 0, stream>>>(device, device + n, device + 2 * n, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(
        cudaMemcpyAsync(pinned + 2 * n, device + 2 * n, bytes, cudaMemcpyDeviceToHost, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));
    std::copy_n(pinned + 2 * n, n, z);
  }
};

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  // They are kept from call to call, as the driver's buffer is.
  static const std::vector<Lane> lanes(std::min(omp_get_max_threads(), most_lanes));
  const unsigned block = gpulab_param("block", 256U);
  const std::size_t chunk = std::clamp(n / (4 * lanes.size()), least_chunk, most_chunk);
#pragma omp parallel for schedule(dynamic) num_threads(lanes.size()) if (n > chunk)
  for (std::size_t begin = 0; begin < n; begin += chunk) {
    lanes[omp_get_thread_num()].add_chunk(x + begin, y + begin, z + begin,
                                          std::min(chunk, n - begin), block);
  }
}
