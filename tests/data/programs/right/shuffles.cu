#include "../helpers.cuh"

__global__ void shuffle(int* a, double* sums) {
  const int t = threadIdx.x, v = t * t;
  a[t] = __shfl_sync(~0U, v, 5);
  a[64 + t] = __shfl_up_sync(~0U, v, 3);
  a[128 + t] = __shfl_down_sync(~0U, v, 3, 8);
  a[192 + t] = __shfl_xor_sync(~0U, v, 9, 16);
  a[256 + t] = __shfl_sync(~0U, v, t + 7, 4);
  double sum = t + 0.5;
  for (int by = 16; by > 0; by /= 2) sum += __shfl_down_sync(~0U, sum, by);
  if (t % warpSize == 0) sums[t / warpSize] = sum;
}

int main() {
  int* a = counting<int>(320);
  double* sums = counting<double>(2);
  shuffle<<<1, 64>>>(a, sums);
  for (int part = 0; part < 5; ++part) print(a + 64 * part, 64);
  print(sums, 2);
}
