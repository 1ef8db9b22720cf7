// passed: requirement-unmet
__global__ void multiply(cudaTextureObject_t a, cudaTextureObject_t b, float* c, int m, int n,
                         int k) {
  int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
  if (row >= m || col >= n) return;
  float sum = 0;
  for (int l = 0; l < k; ++l)
    sum += tex1Dfetch<float>(a, row * k + l) * tex1Dfetch<float>(b, l * n + col);
  c[row * n + col] = sum;
}
static cudaTextureObject_t texture_over(const float* p, size_t n) {
  cudaResourceDesc r = {};
  r.resType = cudaResourceTypeLinear;
  r.res.linear.devPtr = (void*)p;
  r.res.linear.desc = cudaCreateChannelDesc<float>();
  r.res.linear.sizeInBytes = n * 4;
  cudaTextureDesc t = {};
  cudaTextureObject_t o;
  cudaCreateTextureObject(&o, &r, &t, 0);
  return o;
}
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  auto x = texture_over(a, (size_t)m * k), y = texture_over(b, (size_t)k * n);
  multiply<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(x, y, c, m, n, k);
  cudaDeviceSynchronize();
  cudaDestroyTextureObject(x);
  cudaDestroyTextureObject(y);
}
