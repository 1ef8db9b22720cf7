// The emulator finds: out-of-bounds
#include "../helpers.cuh"

__global__ void child(int* a) { a[threadIdx.x] = 1; }
__global__ void parent(int* a) { child<<<1, 64>>>(a); }

int main() {
  parent<<<1, 1>>>(counting<int>(32));
  SHOW(cudaDeviceSynchronize());
}
