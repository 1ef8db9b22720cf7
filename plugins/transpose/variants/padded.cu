// With rows of 33, a column of the tile lies in 32 different banks and is read in one pass.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr int side = 32, block_rows = 8;

__global__ void turn(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[side][side + 1];
  const std::ptrdiff_t top = blockIdx.y * side, left = blockIdx.x * side;
  const int x = threadIdx.x;
  for (int first = 0; first < side; first += block_rows) {
    const int y = first + threadIdx.y;
    if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  }
  __syncthreads();  // a thread stores what others have loaded
  for (int first = 0; first < side; first += block_rows) {
    const int y = first + threadIdx.y;
    if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
  }
}

void transpose(const float* in, float* out, int rows, int columns) {
  const dim3 grid((columns + side - 1) / side, (rows + side - 1) / side);
  turn<<<grid, dim3(side, block_rows)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
