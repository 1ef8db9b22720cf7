// A thread for each element. A warp loads 32 neighbours at once, but stores them a whole row apart.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

__global__ void turn(const float* in, float* out, int rows, int columns) {
  const std::ptrdiff_t row = blockIdx.y * blockDim.y + threadIdx.y,
                       column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows && column < columns) out[column * rows + row] = in[row * columns + column];
}

void transpose(const float* in, float* out, int rows, int columns) {
  const dim3 block(32, 8);
  const dim3 grid((columns + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
  turn<<<grid, block>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
