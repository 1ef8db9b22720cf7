// failed: host-pointer
#include <algorithm>
#include <cstddef>

static const double weights[2] = {1, 1};

__global__ void add(const double* x, const double* y, double* z, std::size_t n, const double* w) {
  const std::size_t i = blockIdx.x * 256ul + threadIdx.x;
  if (i < n) z[i] = w[0] * x[i] + w[1] * y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  cudaMalloc(&dx, bytes);
  cudaMalloc(&dy, bytes);
  cudaMalloc(&dz, bytes);
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, bytes, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, n, weights);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
