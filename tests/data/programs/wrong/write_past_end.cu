// The emulator finds: out-of-bounds
#include "../helpers.cuh"

__global__ void fill(int* a) { a[threadIdx.x] = 1; }

int main() {
  fill<<<1, 64>>>(counting<int>(63));
  cudaDeviceSynchronize();
}
