// Memory answers late, so it is busy only if many loads wait at once. With a tile of 64 by 64, each
// thread has many in flight before it needs the first.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int side = 64, warp = 32, block_rows = 16;

__global__ void turn(const float* __restrict__ in, float* __restrict__ out, int rows, int columns) {
  __shared__ float tile[side][side + 1];
  const std::ptrdiff_t top = blockIdx.x * side, left = blockIdx.y * side;
#pragma unroll
  for (int down = 0; down < side; down += block_rows) {
#pragma unroll
    for (int across = 0; across < side; across += warp) {
      const int y = down + threadIdx.y, x = across + threadIdx.x;
      tile[y][x] = top + y < rows && left + x < columns ? in[(top + y) * columns + left + x] : 0;
    }
  }
  __syncthreads();
#pragma unroll
  for (int down = 0; down < side; down += block_rows) {
#pragma unroll
    for (int across = 0; across < side; across += warp) {
      const int y = down + threadIdx.y, x = across + threadIdx.x;
      if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
    }
  }
}

void transpose(const float* in, float* out, int rows, int columns) {
  const dim3 grid((rows + side - 1) / side, (columns + side - 1) / side);
  turn<<<grid, dim3(warp, block_rows)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
