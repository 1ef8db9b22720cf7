// passed
#include <cuda_runtime.h>
#include <algorithm>

__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  double* d;
  cudaMalloc(&d, 3 * n * sizeof(double));
  cudaStream_t streams[2];
  for (auto& s : streams) cudaStreamCreate(&s);
  size_t chunk = (n + 3) / 4;
  for (size_t at = 0, turn = 0; at < n; at += chunk, ++turn) {
    size_t count = std::min(chunk, n - at), bytes = count * sizeof(double);
    cudaStream_t s = streams[turn % 2];
    cudaMemcpyAsync(d + at, x + at, bytes, cudaMemcpyHostToDevice, s);
    cudaMemcpyAsync(d + n + at, y + at, bytes, cudaMemcpyHostToDevice, s);
    add<<<(count + 255) / 256, 256, 0, s>>>(d + at, d + n + at, d + 2 * n + at, count);
    cudaMemcpyAsync(z + at, d + 2 * n + at, bytes, cudaMemcpyDeviceToHost, s);
  }
  for (auto& s : streams) cudaStreamSynchronize(s);
  for (auto& s : streams) cudaStreamDestroy(s);
  cudaFree(d);
}
