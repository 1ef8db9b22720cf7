// The emulator finds: not-waited
#include "../helpers.cuh"

__global__ void fill(int* a) { a[threadIdx.x] = 1; }

int main() {
  int* a;
  cudaMallocManaged(&a, 128);
  fill<<<1, 32>>>(a);
  printf("%d\n", a[0]);
}
