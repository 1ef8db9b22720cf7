// The emulator finds: assertion
#include <cassert>

#include "../helpers.cuh"

__global__ void test(const int* a) { assert(a[threadIdx.x] < 31); }

int main() {
  test<<<1, 32>>>(counting<int>(32));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaFree(nullptr));
}
