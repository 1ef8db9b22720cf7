// failed: shared-race
__global__ void add(const double* x, const double* y, double* z) {
  __shared__ volatile double s[64];
  const int t = threadIdx.x;
  s[t] = t == 5 ? x[blockIdx.x] : t == 18 ? y[blockIdx.x] : 0;
  s[t + 32] = 0;
  __syncthreads();
  for (int step = 16; step > 0; step /= 2) s[t] = s[t] + s[t + step];
  if (t == 0) z[blockIdx.x] = s[0];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double* d;
  cudaMalloc(&d, 24 * n);
  cudaMemcpy(d, x, 8 * n, cudaMemcpyHostToDevice);
  cudaMemcpy(d + n, y, 8 * n, cudaMemcpyHostToDevice);
  add<<<n, 32>>>(d, d + n, d + 2 * n);
  cudaMemcpy(z, d + 2 * n, 8 * n, cudaMemcpyDeviceToHost);
  cudaFree(d);
}
