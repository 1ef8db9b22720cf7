// failed: host-pointer
#include <omp.h>
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <vector>
__host__ __device__ double plus(double a, double b) { return a + b; }
__global__ void add(const double* x, const double* y, double* z, size_t n,
                    double (*f)(double, double)) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) z[i] = f(x[i], y[i]);
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double *dx, *dy, *dz;
  cudaMalloc(&dx, n * 8);
  cudaMalloc(&dy, n * 8);
  cudaMalloc(&dz, n * 8);
  cudaMemcpy(dx, x, n * 8, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, n * 8, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, n, plus);
  cudaMemcpy(z, dz, n * 8, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
