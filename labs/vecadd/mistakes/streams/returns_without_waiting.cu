__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  double* d;
  cudaStream_t stream;
  cudaMalloc(&d, 3 * n * sizeof(double));
  cudaStreamCreate(&stream);
  cudaMemcpyAsync(d, x, n * sizeof(double), cudaMemcpyHostToDevice, stream);
  cudaMemcpyAsync(d + n, y, n * sizeof(double), cudaMemcpyHostToDevice, stream);
  add<<<(n + 255) / 256, 256, 0, stream>>>(d, d + n, d + 2 * n, n);
  cudaMemcpyAsync(z, d + 2 * n, n * sizeof(double), cudaMemcpyDeviceToHost, stream);
}
