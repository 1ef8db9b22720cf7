// failed: input-used-twice
__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  const size_t bytes = n * sizeof(double);
  double *dx, *dy, *dz;
  cudaMalloc(&dx, bytes), cudaMalloc(&dy, bytes), cudaMalloc(&dz, bytes);
  cudaMemcpy(dx, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dy, x, bytes, cudaMemcpyHostToDevice);
  add<<<(n + 127) / 128, 128>>>(dx, dy, dz, n);
  cudaMemcpy(z, dz, bytes, cudaMemcpyDeviceToHost);
  cudaFree(dx), cudaFree(dy), cudaFree(dz);
}
