// The emulator finds: use-after-free
#include "../helpers.cuh"

__global__ void fill(int* a) { a[threadIdx.x] = 1; }

int main() {
  int* a = counting<int>(32);
  cudaFree(a);
  fill<<<1, 32>>>(a);
  cudaDeviceSynchronize();
}
