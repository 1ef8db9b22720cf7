#include "bodies.h"

__device__ bool is_inside(const Body& body, Slab slab) {
  return slab.low <= body.position.x && body.position.x < slab.high;
}

__global__ void take_roots(float* table, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) table[i] = sqrtf(static_cast<float>(i));
}
