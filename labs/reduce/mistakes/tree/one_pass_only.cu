// Each block's sum is right, but only the first one is returned.
__global__ void add(const float* x, float* sum, size_t n) {
  __shared__ float partial[256];
  unsigned t = threadIdx.x;
  size_t i = blockIdx.x * 256 + t;
  partial[t] = i < n ? x[i] : 0;
  __syncthreads();
  for (unsigned half = 128; half > 0; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    __syncthreads();
  }
  if (t == 0) sum[blockIdx.x] = partial[0];
}

float reduce(const float* x, size_t n) {
  float *sum, result;
  cudaMalloc(&sum, (n + 255) / 256 * sizeof(float));
  add<<<(n + 255) / 256, 256>>>(x, sum, n);
  cudaMemcpy(&result, sum, sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(sum);
  return result;
}
