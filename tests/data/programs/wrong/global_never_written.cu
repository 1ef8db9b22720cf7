// The emulator finds: uninitialized-read
#include "../helpers.cuh"

__global__ void add(float* a) { a[threadIdx.x] += 1; }

int main() {
  float* a;
  cudaMalloc(&a, 128);
  add<<<1, 32>>>(a);
  cudaDeviceSynchronize();
}
