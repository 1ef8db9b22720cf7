// The CPU's loop, with a thread for each row. That is few threads, and a warp's loads lie a whole
// row apart.
#include <cuda_fp16.h>

#include <gpulab/cuda_check.hpp>

constexpr int block = 32;

__global__ void normalize(const __half* x, __half* y, int rows, int columns) {
  const int row = blockIdx.x * block + threadIdx.x;
  if (row >= rows) return;
  x += row * columns;
  y += row * columns;
  float largest = -INFINITY, sum = 0;
  for (int j = 0; j < columns; ++j) largest = fmaxf(largest, __half2float(x[j]));
  for (int j = 0; j < columns; ++j) sum += __expf(__half2float(x[j]) - largest);
  for (int j = 0; j < columns; ++j) y[j] = __float2half(__expf(__half2float(x[j]) - largest) / sum);
}

void softmax(const __half* x, __half* y, int rows, int columns) {
  normalize<<<(rows + block - 1) / block, block>>>(x, y, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
