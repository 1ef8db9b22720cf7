// The emulator finds: out-of-bounds
#include "../helpers.cuh"

__global__ void difference(const int* a, int* out) {
  out[threadIdx.x] = a[threadIdx.x] - a[int(threadIdx.x) - 1];
}

int main() {
  difference<<<1, 32>>>(counting<int>(32), counting<int>(32));
  cudaDeviceSynchronize();
}
