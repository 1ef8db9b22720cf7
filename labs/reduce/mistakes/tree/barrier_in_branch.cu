// Only the threads that add reach the barrier.
__global__ void add(const float* x, float* sum, size_t n) {
  __shared__ float partial[256];
  unsigned t = threadIdx.x;
  size_t i = blockIdx.x * 256 + t;
  partial[t] = i < n ? x[i] : 0;
  __syncthreads();
  for (unsigned half = 128; half > 0; half /= 2) {
    if (t < half) {
      partial[t] += partial[t + half];
      __syncthreads();
    }
  }
  if (t == 0) atomicAdd(sum, partial[0]);
}

float reduce(const float* x, size_t n) {
  float *sum, result;
  cudaMalloc(&sum, sizeof(float));
  cudaMemset(sum, 0, sizeof(float));
  add<<<(n + 255) / 256, 256>>>(x, sum, n);
  cudaMemcpy(&result, sum, sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(sum);
  return result;
}
