// Add up a vector of floats.
#include "../inputs.cuh"

constexpr int kCount = 6 << 20;
constexpr int kBlock = 256;

// Every thread adds its element to the one total.
__global__ void sum_atomic(const float* in, float* total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, in[i]);
}

// A tree in shared memory whose working threads are scattered over the warps.
__global__ void sum_divergent(const float* in, float* total, int n) {
  __shared__ float partial[kBlock];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  partial[t] = i < n ? in[i] : 0.0f;
  __syncthreads();
  for (int gap = 1; gap < blockDim.x; gap *= 2) {
    if (t % (2 * gap) == 0) partial[t] += partial[t + gap];
    __syncthreads();
  }
  if (t == 0) atomicAdd(total, partial[0]);
}

// A tree in dynamic shared memory whose working threads stay side by side.
__global__ void sum_sequential(const float* in, float* total, int n) {
  extern __shared__ float sums[];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  sums[t] = i < n ? in[i] : 0.0f;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half) sums[t] += sums[t + half];
    __syncthreads();
  }
  if (t == 0) atomicAdd(total, sums[0]);
}

// A grid-stride loop adds in a register, then each warp combines its sums by shuffles.
__global__ void sum_shuffled(const float* __restrict__ in, float* total, int n) {
  float sum = 0.0f;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    sum += in[i];
  }
  for (int gap = kWarp / 2; gap > 0; gap /= 2) sum += __shfl_down_sync(kAllLanes, sum, gap);
  if (threadIdx.x % kWarp == 0) atomicAdd(total, sum);
}

int main() {
  Random random(3);
  float* in = to_device(random.floats(kCount));
  float* totals = device_zeros<float>(4);
  unsigned blocks = blocks_for(kCount, kBlock);
  sum_atomic<<<blocks, kBlock>>>(in, totals, kCount);
  sum_divergent<<<blocks, kBlock>>>(in, totals + 1, kCount);
  sum_sequential<<<blocks, kBlock, kBlock * sizeof(float)>>>(in, totals + 2, kCount);
  sum_shuffled<<<256, kBlock>>>(in, totals + 3, kCount);
  finish();
}
