// failed: pitch-ignored
#include <cuda_runtime.h>
#include <cstddef>

__global__ void add(double* rows, std::size_t stride, std::size_t n) {
  const std::size_t i = blockIdx.x * std::size_t(blockDim.x) + threadIdx.x;
  if (i < n) rows[i] += rows[stride + i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t width = n * sizeof(double);
  double* rows;
  std::size_t pitch;
  cudaMallocPitch(&rows, &pitch, width, 2);
  cudaMemcpy2D(rows, pitch, x, width, width, 1, cudaMemcpyHostToDevice);
  cudaMemcpy2D((char*)rows + pitch, pitch, y, width, width, 1, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(rows, n, n);
  cudaMemcpy(z, rows, width, cudaMemcpyDeviceToHost);
  cudaFree(rows);
}
