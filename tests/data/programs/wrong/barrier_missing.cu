// The emulator finds: shared-race
#include "../helpers.cuh"

__global__ void reverse(int* a) {
  __shared__ int s[128];
  s[threadIdx.x] = a[threadIdx.x];
  a[threadIdx.x] = s[127 - threadIdx.x];
}

int main() {
  reverse<<<1, 128>>>(counting<int>(128));
  cudaDeviceSynchronize();
}
