// passed
#include <algorithm>
#include <cstddef>

__host__ __device__ int first_index() {
#ifdef __CUDA_ARCH__
  return threadIdx.x;
#else
  return 255;
#endif
}

__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = blockIdx.x * 256ul + first_index();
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
  add<<<(n + first_index()) / 256, 256>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
