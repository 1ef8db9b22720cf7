// passed
#include <algorithm>
#include <cstddef>

using namespace std;

__device__ void swap(int& a, int& b) noexcept {
  const int old = a;
  a = b;
  b = old;
}

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = blockIdx.x * 256ul + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  cudaMalloc(&dx, bytes);
  cudaMalloc(&dy, bytes);
  cudaMalloc(&dz, bytes);
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, bytes, cudaMemcpyHostToDevice);
  swap(dx, dy);
  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
