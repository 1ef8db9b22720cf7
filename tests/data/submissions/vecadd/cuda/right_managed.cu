// passed
#include <cstring>

__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  double* all;
  cudaMallocManaged(&all, 3 * n * sizeof(double));
  memcpy(all, x, n * sizeof(double));
  memcpy(all + n, y, n * sizeof(double));
  add<<<(n + 127) / 128, 128>>>(all, all + n, all + 2 * n, n);
  cudaDeviceSynchronize();
  memcpy(z, all + 2 * n, n * sizeof(double));
  cudaFree(all);
}
