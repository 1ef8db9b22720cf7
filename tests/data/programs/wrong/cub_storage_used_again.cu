// The emulator finds: shared-race
#include <cub/cub.cuh>

#include "../helpers.cuh"

__global__ void in_a_block(const int* in, int* out) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage for_reduce;
  const int first = Reduce(for_reduce).Sum(in[threadIdx.x]);
  const int second = Reduce(for_reduce).Sum(in[64 + threadIdx.x]);
  if (threadIdx.x == 0) out[0] = first + second;
}

int main() {
  int* values = counting<int>(129);
  in_a_block<<<1, 64>>>(values, values + 128);
  print(values + 128, 1);
}
