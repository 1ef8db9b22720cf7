// What the directives stand for, written out: the yardstick. A thread takes a point, and the last
// step alone reduces.
#include <cstddef>
#include <gpulab/cuda_check.hpp>
#include <utility>

constexpr int across = 32, down = 8;

// The bits of doubles that are not negative are in the order of their values.
using Bits = unsigned long long;

template <bool reduces>
__global__ void step(const double* __restrict__ old, double* __restrict__ next, int n,
                     Bits* change) {
  const int i = blockIdx.y * down + threadIdx.y, j = blockIdx.x * across + threadIdx.x;
  double moved = 0;
  if (i > 0 && i < n - 1 && j > 0 && j < n - 1) {
    const int at = i * n + j;
    const double mean = 0.25 * (old[at - n] + old[at + n] + old[at - 1] + old[at + 1]);
    next[at] = mean;
    moved = fabs(mean - old[at]);
  }
  if constexpr (reduces) {
    __shared__ double of_row[down];
    for (int half = across / 2; half > 0; half /= 2)
      moved = fmax(moved, __shfl_down_sync(0xffffffff, moved, half));
    if (threadIdx.x == 0) of_row[threadIdx.y] = moved;
    __syncthreads();
    if (threadIdx.x != 0 || threadIdx.y != 0) return;
    for (const double other : of_row) moved = fmax(moved, other);
    atomicMax(change, static_cast<Bits>(__double_as_longlong(moved)));
  }
}

double jacobi(double* grid, int n, int steps) {
  const std::size_t bytes = sizeof(double) * n * n;
  double *old = nullptr, *next = nullptr;
  Bits* largest = nullptr;
  CUDA_CHECK(cudaMalloc(&old, bytes));
  CUDA_CHECK(cudaMalloc(&next, bytes));
  CUDA_CHECK(cudaMalloc(&largest, sizeof(Bits)));
  CUDA_CHECK(cudaMemset(largest, 0, sizeof(Bits)));
  CUDA_CHECK(cudaMemcpy(old, grid, bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(next, old, bytes, cudaMemcpyDeviceToDevice));
  const dim3 blocks((n + across - 1) / across, (n + down - 1) / down), block(across, down);
  for (int s = 0; s < steps - 1; ++s) {
    step<false><<<blocks, block>>>(old, next, n, nullptr);
    std::swap(old, next);
  }
  step<true><<<blocks, block>>>(old, next, n, largest);
  double change = 0;
  CUDA_CHECK(cudaMemcpy(grid, next, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaMemcpy(&change, largest, sizeof change, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(old));
  CUDA_CHECK(cudaFree(next));
  CUDA_CHECK(cudaFree(largest));
  return change;
}
