#include "bodies.h"

__device__ bool is_inside(const Body& body, Slab slab);
__global__ void take_roots(float* table, int n);

static int* counter = nullptr;

__global__ void collect(const Body* bodies, Body* found, Slab slab, int* count, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && is_inside(bodies[i], slab)) found[atomicAdd(count, 1)] = bodies[i];
}

int inside(const Body* bodies, Body* found, Slab slab, int n) {
  int count = 0;
  cudaMalloc(&counter, sizeof count);
  cudaMemset(counter, 0, sizeof count);
  collect<<<(n + 63) / 64, 64>>>(bodies, found, slab, counter, n);
  cudaMemcpy(&count, counter, sizeof count, cudaMemcpyDeviceToHost);
  cudaFree(counter);
  return count;
}

__global__ void add_table(const Body* bodies, Body* lifted, const float* table, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  lifted[i] = bodies[i];
  lifted[i].position.z += table[i];
}

void make_table(float* table, int n) {
  cudaMalloc(&counter, sizeof(int));  // for the tear-down to free
  take_roots<<<(n + 63) / 64, 64>>>(table, n);
}

void lift(const Body* bodies, Body* lifted, const float* table, int n) {
  add_table<<<(n + 63) / 64, 64>>>(bodies, lifted, table, n);
}

void finish() { cudaFree(counter); }
