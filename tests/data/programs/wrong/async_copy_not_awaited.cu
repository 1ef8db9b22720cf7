// The emulator finds: not-waited
#include <cuda_pipeline.h>

#include "../helpers.cuh"

__global__ void test(int* a) {
  __shared__ int tile[32];
  __pipeline_memcpy_async(&tile[threadIdx.x], a + threadIdx.x, sizeof(int));
  __pipeline_commit();
  __syncthreads();
  a[32 + threadIdx.x] = tile[31 - threadIdx.x];
}

int main() {
  int* a = counting<int>(64);
  test<<<1, 32>>>(a);
  print(a, 64);
}
