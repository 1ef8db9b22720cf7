// Average each window of 25 samples along a signal.
#include "../inputs.cuh"

constexpr int kCount = 12 << 20;
constexpr int kRadius = 12;
constexpr int kWindow = 2 * kRadius + 1;
constexpr int kBlock = 256;

// Reads the window from global memory, mostly misaligned, with its radius given at run time.
__global__ void average_global(const float* signal, float* averages, int n, int radius) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum = 0.0f;
  for (int j = 0; j <= 2 * radius; ++j) sum += signal[i + j];
  averages[i] = sum / (2 * radius + 1);
}

// Stages the block's samples and their halo in shared memory, with the radius fixed.
__global__ void average_shared(const float* __restrict__ signal, float* __restrict__ averages) {
  __shared__ float samples[kBlock + 2 * kRadius];
  int t = threadIdx.x;
  int i = blockIdx.x * kBlock + t;
  samples[t] = signal[i];
  if (t < 2 * kRadius) samples[kBlock + t] = signal[i + kBlock];
  __syncthreads();
  float sum = 0.0f;
#pragma unroll
  for (int j = 0; j < kWindow; ++j) sum += samples[t + j];
  averages[i] = sum * (1.0f / kWindow);
}

int main() {
  Random random(33);
  float* signal = to_device(random.floats(kCount + 2 * kRadius));
  float* averages = device_zeros<float>(kCount);
  average_global<<<kCount / kBlock, kBlock>>>(signal, averages, kCount, kRadius);
  average_shared<<<kCount / kBlock, kBlock>>>(signal, averages);
  finish();
}
