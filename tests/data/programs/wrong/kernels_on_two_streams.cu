// The emulator finds: unordered
#include "../helpers.cuh"

__global__ void add(int* a) { a[threadIdx.x] += 1; }

int main() {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  int* a = counting<int>(32);
  add<<<1, 32, 0, first>>>(a);
  add<<<1, 32, 0, second>>>(a);
  cudaDeviceSynchronize();
}
