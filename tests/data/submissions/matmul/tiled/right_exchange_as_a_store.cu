// passed: requirement-unmet
__global__ void zero(float* c, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) atomicExch(c + i, 0.f);
}
__global__ void mm(const float* a, const float* b, float* c, int m, int n, int k) {
  int r = blockIdx.y * 16 + threadIdx.y, col = blockIdx.x * 16 + threadIdx.x;
  if (r >= m || col >= n) return;
  float s = 0;
  for (int p = blockIdx.z; p < k; p += 2) s += a[r * k + p] * b[p * n + col];
  atomicAdd(c + r * n + col, s);
}
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  zero<<<(m * n + 255) / 256, 256>>>(c, m * n);
  mm<<<dim3((n + 15) / 16, (m + 15) / 16, 2), dim3(16, 16)>>>(a, b, c, m, n, k);
}
