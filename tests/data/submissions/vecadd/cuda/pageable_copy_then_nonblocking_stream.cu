// failed: unordered
#include <cuda_runtime.h>

#include <cstddef>
__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  size_t b = n * 8;
  double *a, *c, *d;
  cudaMalloc(&a, b);
  cudaMalloc(&c, b);
  cudaMalloc(&d, b);
  cudaMemcpy(a, x, b, cudaMemcpyHostToDevice);
  cudaMemcpy(c, y, b, cudaMemcpyHostToDevice);
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  add<<<(n + 255) / 256, 256, 0, s>>>(a, c, d, n);
  cudaStreamSynchronize(s);
  cudaStreamDestroy(s);
  cudaMemcpy(z, d, b, cudaMemcpyDeviceToHost);
  cudaFree(a);
  cudaFree(c);
  cudaFree(d);
}
