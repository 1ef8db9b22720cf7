// The emulator finds: misaligned
#include <cuda_fp16.h>

#include "../helpers.cuh"

__global__ void test(const half2* in, half2* out) { out[0] = __hadd2(in[0], in[0]); }

int main() {
  half* values = counting<half>(8);
  test<<<1, 1>>>(reinterpret_cast<half2*>(values + 1), reinterpret_cast<half2*>(values + 4));
  SHOW(cudaDeviceSynchronize());
}
