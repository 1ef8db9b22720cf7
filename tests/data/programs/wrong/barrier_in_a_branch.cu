// The emulator finds: divergent-barrier
#include "../helpers.cuh"

__global__ void step(int* a) {
  if (threadIdx.x % 32 < 16) {
    a[threadIdx.x] = 1;
    __syncthreads();
  }
  a[threadIdx.x] += 2;
}

int main() {
  step<<<1, 64>>>(counting<int>(64));
  cudaDeviceSynchronize();
}
