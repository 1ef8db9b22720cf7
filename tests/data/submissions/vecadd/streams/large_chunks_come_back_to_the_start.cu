// failed: shifted
#include <algorithm>

__global__ void add(double* x, const double* y, size_t n) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] += y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  const size_t chunk = std::min<size_t>(n, 1 << 22);
  double *part_x, *part_y;
  cudaMalloc(&part_x, chunk * sizeof(double));
  cudaMalloc(&part_y, chunk * sizeof(double));
  for (size_t at = 0; at < n; at += chunk) {
    const size_t count = std::min(chunk, n - at), bytes = count * sizeof(double);
    cudaMemcpyAsync(part_x, x + at, bytes, cudaMemcpyHostToDevice);
    cudaMemcpyAsync(part_y, y + at, bytes, cudaMemcpyHostToDevice);
    add<<<(count + 255) / 256, 256>>>(part_x, part_y, count);
    cudaMemcpyAsync(z, part_x, bytes, cudaMemcpyDeviceToHost);
  }
  cudaDeviceSynchronize();
  cudaFree(part_x);
  cudaFree(part_y);
}
