// The emulator finds: warp-mask
#include "../helpers.cuh"

__global__ void vote(unsigned* a) {
  const unsigned mask = __ballot_sync(~0U, threadIdx.x < 16);
  if (threadIdx.x <= 16) {
    a[threadIdx.x] = 0;
    __syncwarp(mask);
    a[threadIdx.x] = mask;
  }
}

int main() {
  vote<<<1, 32>>>(counting<unsigned>(32));
  cudaDeviceSynchronize();
}
