// failed: bad-launch
__global__ void term(const float* a, const float* b, float* c, int n, int k) {
  atomicAdd(&c[blockIdx.y * n + blockIdx.x],
            a[blockIdx.y * k + threadIdx.x] * b[threadIdx.x * n + blockIdx.x]);
}
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  cudaMemset(c, 0, sizeof(float) * m * n);
  term<<<dim3(n, m), k>>>(a, b, c, n, k);
}
