// failed: shared-race
#include <cuda_runtime.h>
#define TILE 16

__global__ void tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float sa[TILE][TILE], sb[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float sum = 0;
  for (int t = 0; t < (k + TILE - 1) / TILE; ++t) {
    sa[ty][tx] = row < m && t * TILE + tx < k ? a[row * k + t * TILE + tx] : 0;
    sb[ty][tx] = col < n && t * TILE + ty < k ? b[(t * TILE + ty) * n + col] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; ++i) sum += sa[ty][i] * sb[i][tx];
  }
  if (row < m && col < n) c[row * n + col] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  dim3 block(TILE, TILE), grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
  tiled<<<grid, block>>>(a, b, c, m, n, k);
}
