// A block shares a row, so its loads coalesce. The maximum and the sum become reductions.
#include "block_reduce.cuh"

constexpr int block = 256;

__global__ void normalize(const __half* x, __half* y, int columns) {
  x += blockIdx.x * columns;
  y += blockIdx.x * columns;
  float largest = -INFINITY, sum = 0;
  for (int j = threadIdx.x; j < columns; j += block) largest = fmaxf(largest, __half2float(x[j]));
  largest = block_reduce<Maximum>(largest);
  for (int j = threadIdx.x; j < columns; j += block) sum += __expf(__half2float(x[j]) - largest);
  const float scale = 1 / block_reduce<Sum>(sum);
  for (int j = threadIdx.x; j < columns; j += block)
    y[j] = __float2half(__expf(__half2float(x[j]) - largest) * scale);
}

void softmax(const __half* x, __half* y, int rows, int columns) {
  normalize<<<rows, block>>>(x, y, columns);
  CUDA_CHECK(cudaGetLastError());
}
