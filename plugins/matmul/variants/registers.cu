// Shared memory is too slow to feed every multiply. So a thread keeps 8 by 8 elements of c in
// registers, where 16 values from shared memory serve 64 multiplies.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int tile = 128, depth = 8, side = 16, each = tile / side;

__global__ void __launch_bounds__(side* side)
    product(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tile_a[tile][depth], tile_b[depth][tile];
  const int x = threadIdx.x % side, y = threadIdx.x / side;
  const std::ptrdiff_t top = std::ptrdiff_t{blockIdx.y} * tile,
                       left = std::ptrdiff_t{blockIdx.x} * tile;
  float sums[each][each] = {};
  for (std::ptrdiff_t from = 0; from < k; from += depth) {
    for (int at = threadIdx.x; at < tile * depth; at += side * side) {
      const std::ptrdiff_t row = top + at / depth, across = from + at % depth,
                           down = from + at / tile, column = left + at % tile;
      tile_a[at / depth][at % depth] = row < m && across < k ? a[row * k + across] : 0;
      tile_b[at / tile][at % tile] = down < k && column < n ? b[down * n + column] : 0;
    }
    __syncthreads();
    // A thread's elements lie `side` apart, so that neighbouring threads use neighbouring words.
    for (int l = 0; l < depth; ++l) {
      float from_b[each];
      for (int j = 0; j < each; ++j) from_b[j] = tile_b[l][j * side + x];
      for (int i = 0; i < each; ++i) {
        const float from_a = tile_a[i * side + y][l];
        for (int j = 0; j < each; ++j) sums[i][j] += from_a * from_b[j];
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < each; ++i) {
    for (int j = 0; j < each; ++j) {
      const std::ptrdiff_t row = top + i * side + y, column = left + j * side + x;
      if (row < m && column < n) c[row * n + column] = sums[i][j];
    }
  }
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  product<<<dim3((n + tile - 1) / tile, (m + tile - 1) / tile), side * side>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
