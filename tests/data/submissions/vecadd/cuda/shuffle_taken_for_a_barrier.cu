// failed: shared-race
#include <cuda_runtime.h>

#include <cstddef>
__global__ void add(const double* x, const double* y, double* z, size_t n) {
  __shared__ double s[256];
  size_t i = blockIdx.x * 256 + threadIdx.x, j = i ^ 1;
  s[threadIdx.x ^ 1] = j < n ? x[j] : 0;
  int v = __shfl_xor_sync(~0u, 1, 1);
  if (i < n) z[i] = s[threadIdx.x] * v + y[i];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  size_t b = n * 8;
  double *a, *c, *d;
  cudaMalloc(&a, b);
  cudaMalloc(&c, b);
  cudaMalloc(&d, b);
  cudaMemcpy(a, x, b, cudaMemcpyHostToDevice);
  cudaMemcpy(c, y, b, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(a, c, d, n);
  cudaMemcpy(z, d, b, cudaMemcpyDeviceToHost);
  cudaFree(a);
  cudaFree(c);
  cudaFree(d);
}
