// failed: uninitialized-read
#include <gpulab/cuda_check.hpp>
#ifndef TILE
#define TILE 16
#endif
__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  float As[TILE][TILE], Bs[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float s = 0;
  for (int t = 0; t < k; t += TILE) {
    As[ty][tx] = row < m && t + tx < k ? a[row * k + t + tx] : 0;
    Bs[ty][tx] = col < n && t + ty < k ? b[(t + ty) * n + col] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; i++) s += As[ty][i] * Bs[i][tx];
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = s;
}
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  dim3 block(TILE, TILE), grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
}
