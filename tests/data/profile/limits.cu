// Each kernel has one limit, and counts that can be worked out by hand.
constexpr int n = 1 << 22, block = 256;

__device__ int place() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void plain_copy(const float4* from, float4* to) { to[place()] = from[place()]; }

__global__ void strided(const float* from, float* to, int stride) {
  to[place()] = from[place() * stride];
}

__global__ void read_twice(const float* from, float* to) {
  to[place()] = from[place()] * from[place()];
}

__global__ void conflicts(float* to, int stride, int rounds) {
  __shared__ float words[32 * 32 + 64];
  for (int i = threadIdx.x; i < 32 * 32 + 64; i += block) words[i] = i;
  __syncthreads();
  float sum = 0;
  for (int r = 0; r < rounds; ++r) sum += words[threadIdx.x % 32 * stride + r];
  to[place()] = sum;
}

__global__ void diverges(float* to, int rounds) {
  if (threadIdx.x % 4 != 0) return;
  float x = to[place()];
  for (int r = 0; r < rounds; ++r) x = x * 0.5f + 1;
  to[place()] = x;
}

__global__ void one_sum(const float* from, float* sum) { atomicAdd(sum, from[place()]); }

__global__ void one_thread(float* to, int count) {
  for (int i = 0; i < count; ++i) to[i] += 1;
}

__global__ void tiny_blocks(float* to) { to[place()] = 1; }

int main() {
  static float host[n];
  float *a, *b;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&b, n * sizeof(float));
  cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
  plain_copy<<<n / 4 / block, block>>>((float4*)a, (float4*)b);
  strided<<<n / 8 / block, block>>>(a, b, 8);
  for (int launch = 0; launch < 3; ++launch) read_twice<<<4, block>>>(a, b);
  conflicts<<<264, block>>>(b, 32, 64);
  diverges<<<1056, block>>>(b, 1000);
  one_sum<<<256, block>>>(a, b);
  one_thread<<<1, 1>>>(b, 10000);
  tiny_blocks<<<1 << 15, 8>>>(b);
  return cudaDeviceSynchronize();
}
