// failed: first-block-only
#include <cuda_runtime.h>

#define T 16
#define TILES(x) ((x) + T - 1) / T

__global__ void product(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float as[T][T], bs[T][T];
  const int tx = threadIdx.x, ty = threadIdx.y;
  const int row = blockIdx.x / TILES(n) * T + ty;
  const int col = blockIdx.x % TILES(n) * T + tx;
  float sum = 0.0f;
  for (int l0 = 0; l0 < k; l0 += T) {
    as[ty][tx] = row < m && l0 + tx < k ? a[row * k + l0 + tx] : 0.0f;
    bs[ty][tx] = col < n && l0 + ty < k ? b[(l0 + ty) * n + col] : 0.0f;
    __syncthreads();
    for (int l = 0; l < T; l++) sum += as[ty][l] * bs[l][tx];
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int down = TILES(m), across = TILES(n);
  product<<<down * across, dim3(T, T)>>>(a, b, c, m, n, k);
}
