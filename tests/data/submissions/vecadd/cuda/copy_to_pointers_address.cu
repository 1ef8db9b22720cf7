// failed: address-of-pointer
#include <stdio.h>
#include <cstddef>
__global__ void add(double* a, double* b, double* c, int n) {
  int id = threadIdx.x + blockIdx.x * blockDim.x;
  if (id < n) {
    c[id] = a[id] + b[id];
  }
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double *d_a, *d_b, *d_c;
  int size = n * sizeof(double);
  cudaMalloc((void**)&d_a, size);
  cudaMalloc((void**)&d_b, size);
  cudaMalloc((void**)&d_c, size);
  cudaMemcpy(d_a, x, size, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, y, size, cudaMemcpyHostToDevice);
  add<<<n / 512 + 1, 512>>>(d_a, d_b, d_c, n);
  cudaMemcpy(&z, d_c, size, cudaMemcpyDeviceToHost);
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
}
