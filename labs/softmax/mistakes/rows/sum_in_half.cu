// Once the sum is large, half has no digits left for a small term.
#include <cuda_fp16.h>

__global__ void normalize(const __half* x, __half* y, int columns) {
  x += blockIdx.x * columns;
  y += blockIdx.x * columns;
  float largest = -INFINITY, sum = 0;
  for (int j = 0; j < columns; ++j) largest = fmaxf(largest, __half2float(x[j]));
  for (int j = 0; j < columns; ++j)
    sum = __half2float(__float2half(sum + expf(__half2float(x[j]) - largest)));
  for (int j = 0; j < columns; ++j) y[j] = __float2half(expf(__half2float(x[j]) - largest) / sum);
}

void softmax(const __half* x, __half* y, int rows, int columns) {
  normalize<<<rows, 1>>>(x, y, columns);
}
