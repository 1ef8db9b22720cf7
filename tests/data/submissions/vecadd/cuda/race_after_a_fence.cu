// failed: shared-race
#include <algorithm>
#include <cstddef>

__device__ unsigned started;
__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = blockIdx.x * 256ul + threadIdx.x;
  __shared__ double staged[256];
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(&started, 1u);
  }
  __syncthreads();
  staged[threadIdx.x] = i < n ? x[i] : 0;
  const double left = threadIdx.x > 0 ? staged[threadIdx.x - 1] : 0;
  if (i < n) z[i] = staged[threadIdx.x] + y[i] + (left > 1e300);
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  cudaMalloc(&dx, bytes);
  cudaMalloc(&dy, bytes);
  cudaMalloc(&dz, bytes);
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y, bytes, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
