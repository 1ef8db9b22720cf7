#include "../helpers.cuh"

struct Affine {
  int scale, shift;
  __device__ int operator()(int x) const { return scale * x + shift; }
};

template <class F>
__global__ void apply(int* __restrict__ a, int n, F f) {
#pragma unroll 2
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    a[i] = f(a[i]);
}

int main() {
  int *a = counting<int>(500), by = 4;
  apply<<<3, 32>>>(a, 500, Affine{2, 1});
  apply<<<2, 50>>>(a, 500, [=] __device__(int x) { return x - by; });
  print(a, 500);
}
