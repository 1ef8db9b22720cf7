#include "../helpers.cuh"

__device__ unsigned finished = 0;

__global__ void sum(volatile int* parts, int* total) {
  parts[blockIdx.x] = blockIdx.x * 3;
  __threadfence();
  if (atomicInc(&finished, gridDim.x) != gridDim.x - 1) return;
  for (unsigned b = 0; b < gridDim.x; ++b) *total += parts[b];
}

int main() {
  int* total = counting<int>(1);
  sum<<<20, 1>>>(counting<int>(20), total);
  print(total, 1);
}
