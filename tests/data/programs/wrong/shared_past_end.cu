// The emulator finds: out-of-bounds
#include "../helpers.cuh"

__global__ void reverse(int* a) {
  __shared__ int s[32];
  s[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  a[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

int main() {
  reverse<<<1, 512>>>(counting<int>(512));
  cudaDeviceSynchronize();
}
