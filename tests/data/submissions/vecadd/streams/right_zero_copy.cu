// passed: requirement-unmet
__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

void vecadd(const double* x, const double* y, double* z, size_t n) {
  add<<<(n + 255) / 256, 256, 0, cudaStreamPerThread>>>(x, y, z, n);
  while (cudaStreamQuery(cudaStreamPerThread) == cudaErrorNotReady) {
  }
}
