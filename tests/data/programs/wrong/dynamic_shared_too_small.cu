// The emulator finds: out-of-bounds
#include "../helpers.cuh"

__global__ void reverse(int* a) {
  extern __shared__ int s[];
  s[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  a[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

int main() {
  reverse<<<1, 256, 256>>>(counting<int>(256));
  cudaDeviceSynchronize();
}
