// A block copies a tile of a and one of b into shared memory, and uses each value there 16 times.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int tile = 16;

__global__ void product(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tile_a[tile][tile], tile_b[tile][tile];
  const std::ptrdiff_t x = threadIdx.x, y = threadIdx.y;
  const std::ptrdiff_t row = std::ptrdiff_t{blockIdx.y} * tile + y,
                       column = std::ptrdiff_t{blockIdx.x} * tile + x;
  float sum = 0;
  for (std::ptrdiff_t from = 0; from < k; from += tile) {
    // Threads outside the matrix still load, zeros, since all must reach the barriers.
    tile_a[y][x] = row < m && from + x < k ? a[row * k + from + x] : 0;
    tile_b[y][x] = column < n && from + y < k ? b[(from + y) * n + column] : 0;
    __syncthreads();  // the tiles are whole
    for (int l = 0; l < tile; ++l) sum += tile_a[y][l] * tile_b[l][x];
    __syncthreads();  // nobody still reads them
  }
  if (row < m && column < n) c[row * n + column] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  product<<<dim3((n + tile - 1) / tile, (m + tile - 1) / tile), dim3(tile, tile)>>>(a, b, c, m, n,
                                                                                    k);
  CUDA_CHECK(cudaGetLastError());
}
