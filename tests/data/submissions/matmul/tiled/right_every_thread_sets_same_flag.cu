// passed
#include <cuda_runtime.h>

constexpr int T = 16;

__global__ void product(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float as[T][T], bs[T][T];
  __shared__ bool any;
  const int tx = threadIdx.x, ty = threadIdx.y;
  const int row = blockIdx.y * T + ty, col = blockIdx.x * T + tx;
  float sum = 0.0f;
  for (int l0 = 0; l0 < k; l0 += T) {
    if (tx == 0 && ty == 0) any = false;
    __syncthreads();
    const float v = row < m && l0 + tx < k ? a[row * k + l0 + tx] : 0.0f;
    as[ty][tx] = v;
    bs[ty][tx] = col < n && l0 + ty < k ? b[(l0 + ty) * n + col] : 0.0f;
    if (v != 0.0f) any = true;
    __syncthreads();
    if (any)
      for (int l = 0; l < T; l++) sum += as[ty][l] * bs[l][tx];
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  product<<<dim3((n + T - 1) / T, (m + T - 1) / T), dim3(T, T)>>>(a, b, c, m, n, k);
}
