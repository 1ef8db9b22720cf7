// The emulator finds: global-race
#include "../helpers.cuh"

__global__ void sum(int* total) { *total += blockIdx.x + 1; }

int main() {
  sum<<<8, 1>>>(counting<int>(1));
  cudaDeviceSynchronize();
}
