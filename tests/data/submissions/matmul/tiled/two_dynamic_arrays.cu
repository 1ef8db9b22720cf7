// failed: shared-aliased
#include <gpulab/cuda_check.hpp>
__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k, int w) {
  extern __shared__ float tileA[];
  extern __shared__ float tileB[];
  int tx = threadIdx.x, ty = threadIdx.y;
  int r = blockIdx.y * w + ty, q = blockIdx.x * w + tx;
  float sum = 0.f;
  for (int s = 0; s < k; s += w) {
    tileA[ty * w + tx] = (r < m && s + tx < k) ? a[r * k + s + tx] : 0.f;
    tileB[ty * w + tx] = (q < n && s + ty < k) ? b[(s + ty) * n + q] : 0.f;
    __syncthreads();
    for (int j = 0; j < w; ++j) sum += tileA[ty * w + j] * tileB[j * w + tx];
    __syncthreads();
  }
  if (r < m && q < n) c[r * n + q] = sum;
}
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  int w = 16;
  dim3 block(w, w), grid((n + w - 1) / w, (m + w - 1) / w);
  multiply<<<grid, block, 2 * w * w * sizeof(float)>>>(a, b, c, m, n, k, w);
  CUDA_CHECK(cudaGetLastError());
}
