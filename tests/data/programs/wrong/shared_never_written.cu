// The emulator finds: uninitialized-read
#include "../helpers.cuh"

__global__ void shift(int* a) {
  __shared__ int s[33];
  s[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  a[threadIdx.x] = s[threadIdx.x + 1];
}

int main() {
  shift<<<1, 32>>>(counting<int>(32));
  cudaDeviceSynchronize();
}
