// passed
#if defined(__DRIVER_TYPES_H__) && defined(__CUDA_RUNTIME_H__)
#define checkCudaErrors(call) ((call) == cudaSuccess ? void() : abort())
#endif
void wait() { checkCudaErrors(cudaDeviceSynchronize()); }
__global__ void add(const double* x, const double* y, double* z, std::size_t n) {
  const std::size_t i = blockIdx.x * 64 + threadIdx.x;
  __shared__ double mirror[64];
  mirror[63 - threadIdx.x] = i < n ? x[i] : 0;
  __syncthreads();
  if (i < n) z[i] = mirror[63 - threadIdx.x] + y[i];
}

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  double* d;
  cudaMalloc(&d, 24 * n);
  cudaMemcpy(d, x, 8 * n, cudaMemcpyHostToDevice);
  cudaMemcpy(d + n, y, 8 * n, cudaMemcpyHostToDevice);
  add<<<(n + 63) / 64, 64>>>(d, d + n, d + 2 * n, n);
  cudaMemcpy(z, d + 2 * n, 8 * n, cudaMemcpyDeviceToHost);
  cudaFree(d);
}
