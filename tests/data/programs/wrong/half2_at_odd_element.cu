// The emulator finds: misaligned
#include <cuda_fp16.h>

#include "../helpers.cuh"

__global__ void test(half* a, float* out) {
  out[0] = __low2float(*reinterpret_cast<half2*>(a + 1));
}

int main() {
  test<<<1, 1>>>(counting<half>(8), counting<float>(1));
  SHOW(cudaDeviceSynchronize());
}
