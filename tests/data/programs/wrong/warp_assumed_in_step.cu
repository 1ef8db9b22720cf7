// The emulator finds: shared-race
#include "../helpers.cuh"

__global__ void sum(int* a) {
  __shared__ volatile int s[64];
  const int t = threadIdx.x;
  s[t] = a[t], s[t + 32] = 0;
  __syncthreads();
  for (int half = 16; half > 0; half /= 2) s[t] = s[t] + s[t + half];
  a[t] = s[t];
}

int main() {
  sum<<<1, 32>>>(counting<int>(32));
  cudaDeviceSynchronize();
}
