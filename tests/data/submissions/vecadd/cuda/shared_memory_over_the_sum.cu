// failed: bad-launch
#include <cuda_runtime.h>

#include <cstddef>
__global__ void add(const double* x, const double* y, double* z, size_t n) {
  __shared__ double s[4096];
  extern __shared__ double t[];
  size_t i = blockIdx.x * 256 + threadIdx.x;
  int k = threadIdx.x * 16;
  if (i < n) {
    s[k] = x[i];
    t[k] = y[i];
  }
  __syncthreads();
  if (i < n) z[i] = s[k] + t[k];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  size_t b = n * 8;
  double *a, *c, *d;
  cudaMalloc(&a, b);
  cudaMalloc(&c, b);
  cudaMalloc(&d, b);
  cudaMemcpy(a, x, b, cudaMemcpyHostToDevice);
  cudaMemcpy(c, y, b, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256, 32768>>>(a, c, d, n);
  cudaMemcpy(z, d, b, cudaMemcpyDeviceToHost);
  cudaFree(a);
  cudaFree(c);
  cudaFree(d);
}
