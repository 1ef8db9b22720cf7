#include "../helpers.cuh"

__global__ void update(int* a, unsigned* u, float* f, unsigned long long* wide) {
  __shared__ int bins[8];
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 8) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[t * t % 8], 1);
  __syncthreads();
  if (threadIdx.x < 8) atomicAdd(&a[threadIdx.x], bins[threadIdx.x]);
  atomicSub(&a[8], 2), atomicMax(&a[9], t), atomicMin(&a[10], -t), atomicOr(&a[11], 1 << t % 20),
      atomicXor(&a[12], t);
  atomicInc(&u[0], 9), atomicDec(&u[1], 9), atomicAnd(&u[2], ~1U), atomicAdd(f, 0.5F),
      atomicAdd(wide, 1ULL << 33);
  for (int old = a[13], seen; (seen = atomicCAS(&a[13], old, old + 3)) != old;) old = seen;
}

int main() {
  int* a = counting<int>(14);
  unsigned* u = counting<unsigned>(3);
  float* f = counting<float>(1);
  auto* wide = counting<unsigned long long>(1);
  update<<<3, 45>>>(a, u, f, wide);
  print(a, 14), print(u, 3), print(f, 1), print(wide, 1);
}
