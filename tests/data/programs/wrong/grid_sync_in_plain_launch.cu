// The emulator finds: bad-launch
#include <cooperative_groups.h>

#include "../helpers.cuh"

namespace cg = cooperative_groups;

__global__ void rotate(int* a, int* b, int rounds) {
  __shared__ int kept[64];
  const cg::grid_group grid = cg::this_grid();
  const int i = grid.thread_rank(), n = grid.size();
  kept[threadIdx.x] = blockIdx.x;
  for (int round = 0; round < rounds; ++round) {
    b[i] = a[(i + 70) % n];
    grid.sync();
    a[i] = b[(i + 1) % n] + kept[63 - threadIdx.x];
    grid.sync();
  }
}

int main() {
  int *a = counting<int>(256), *b = counting<int>(256), rounds = 3;
  rotate<<<4, 64>>>(a, b, rounds);
  print(a, 256);
}
