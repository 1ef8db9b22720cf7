#include <algorithm>

__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  double* d;
  cudaStream_t streams[2];
  cudaMalloc(&d, 3 * n * sizeof(double));
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  const size_t chunk = (n + 3) / 4;
  for (size_t at = 0; at < n; at += chunk) {
    const size_t count = std::min(chunk, n - at), bytes = count * sizeof(double);
    cudaStream_t stream = streams[at / chunk % 2];
    cudaMemcpyAsync(d + at, x + at, bytes, cudaMemcpyHostToDevice, stream);
    cudaMemcpyAsync(d + n + at, y + at, bytes, cudaMemcpyHostToDevice, stream);
    add<<<(count + 255) / 256, 256, 0, stream>>>(d + at, d + n + at, d + 2 * n + at, count);
    cudaMemcpyAsync(z + at, d + 2 * n + at, bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
  }
  for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
  cudaFree(d);
}
