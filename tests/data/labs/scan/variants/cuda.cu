__global__ void within_blocks(const float* x, float* sums, float* totals, int n) {
  __shared__ float partial[256];
  const int t = threadIdx.x, i = blockIdx.x * 256 + t;
  float sum = i < n ? x[i] : 0;
  for (int reach = 1; reach < 256; reach *= 2) {
    partial[t] = sum;
    __syncthreads();
    if (t >= reach) sum += partial[t - reach];
    __syncthreads();
  }
  if (i < n) sums[i] = sum;
  if (t == 255) totals[blockIdx.x] = sum;
}

__global__ void across_blocks(float* totals, int blocks) {
  for (int b = 1; b < blocks; ++b) totals[b] += totals[b - 1];
}

__global__ void add_earlier(float* sums, const float* totals, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (blockIdx.x > 0 && i < n) sums[i] += totals[blockIdx.x - 1];
}

void scan(const float* x, float* sums, float* totals, int n) {
  const int blocks = (n + 255) / 256;
  within_blocks<<<blocks, 256>>>(x, sums, totals, n);
  across_blocks<<<1, 1>>>(totals, blocks);
  add_earlier<<<blocks, 256>>>(sums, totals, n);
}
