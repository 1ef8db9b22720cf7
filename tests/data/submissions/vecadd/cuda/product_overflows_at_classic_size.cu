// failed: same-elements
#include <cstddef>
__global__ void add(const double* x, const double* y, double* z, int n) {
  int lo = blockIdx.x * n / gridDim.x, hi = (blockIdx.x + 1) * n / gridDim.x;
  for (int i = lo + threadIdx.x; i < hi; i += blockDim.x) z[i] = x[i] + y[i];
}
void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  size_t B = n * 8;
  double *dx, *dy, *dz;
  cudaMalloc(&dx, B);
  cudaMalloc(&dy, B);
  cudaMalloc(&dz, B);
  cudaMemcpy(dx, x, B, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, B, cudaMemcpyHostToDevice);
  add<<<1024, 128>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, B, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
