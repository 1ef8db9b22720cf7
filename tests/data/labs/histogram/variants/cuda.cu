__global__ void count(const unsigned char* values, unsigned* counts, int n) {
  __shared__ unsigned own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256)
    atomicAdd(&own[values[i]], 1U);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

void histogram(const unsigned char* values, unsigned* counts, int n) {
  count<<<n / 4096 + 1, 256>>>(values, counts, n);
}
