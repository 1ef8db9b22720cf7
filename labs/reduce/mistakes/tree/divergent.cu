// Right, but the threads that add are spread over all warps.
__global__ void add(const float* x, float* sum, size_t n) {
  __shared__ float partial[256];
  unsigned t = threadIdx.x;
  size_t i = blockIdx.x * 256 + t;
  partial[t] = i < n ? x[i] : 0;
  __syncthreads();
  for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
    if (t % (2 * stride) == 0) partial[t] += partial[t + stride];
    __syncthreads();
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
