// passed: requirement-unmet
__device__ float warp_sum(float value) {
  for (int by = warpSize / 2; by > 0; by >>= 1) value += __shfl_xor_sync(0xffffffff, value, by);
  return value;
}

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  const int element = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x & 31;
  if (element >= m * n) return;
  float sum = 0;
  for (int l = lane; l < k; l += 32)
    sum = fmaf(a[element / n * k + l], b[l * n + element % n], sum);
  sum = warp_sum(sum);
  if (lane == 0) c[element] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply<<<(m * n + 3) / 4, 128>>>(a, b, c, m, n, k);
}
