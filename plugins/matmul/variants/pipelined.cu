// A block that loads and then multiplies spends much of its time waiting for memory. Here the next
// tiles are copied, asynchronously, while the present ones are multiplied.
#include <cuda_pipeline.h>

#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int tile = 128, depth = 8, side = 16, each = tile / side;

struct Tiles {
  float a[tile][depth], b[depth][tile];
};

__device__ void start_copy(float& to, const float* all, std::ptrdiff_t at, bool exists) {
  if (exists) {
    __pipeline_memcpy_async(&to, all + at, sizeof to);
  } else {
    to = 0;
  }
}

__global__ void __launch_bounds__(side* side, 2)
    product(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ Tiles tiles[2];
  const int x = threadIdx.x % side, y = threadIdx.x / side;
  const int top = blockIdx.y * tile, left = blockIdx.x * tile;
  const auto fetch = [&](Tiles& to, int from) {
#pragma unroll
    for (int first = 0; first < tile * depth; first += side * side) {
      const int at = first + threadIdx.x;
      const int row = top + at / depth, across = from + at % depth;
      const int down = from + at / tile, column = left + at % tile;
      start_copy(to.a[at / depth][at % depth], a, std::ptrdiff_t{row} * k + across,
                 row < m && across < k);
      start_copy(to.b[at / tile][at % tile], b, std::ptrdiff_t{down} * n + column,
                 down < k && column < n);
    }
    __pipeline_commit();
  };

  float sums[each][each] = {};
  fetch(tiles[0], 0);
  for (int from = 0, now = 0; from < k; from += depth, now ^= 1) {
    __pipeline_wait_prior(0);
    __syncthreads();  // these tiles have arrived, and nobody still reads the other two
    fetch(tiles[now ^ 1], from + depth);
    for (int l = 0; l < depth; ++l) {
      float from_b[each];
      for (int j = 0; j < each; ++j) from_b[j] = tiles[now].b[l][j * side + x];
      for (int i = 0; i < each; ++i) {
        const float from_a = tiles[now].a[i * side + y][l];
        for (int j = 0; j < each; ++j) sums[i][j] += from_a * from_b[j];
      }
    }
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
