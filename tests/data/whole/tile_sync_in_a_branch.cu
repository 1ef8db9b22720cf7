// failed: divergent-barrier
#include <cooperative_groups.h>

#include "../programs/helpers.cuh"

namespace cg = cooperative_groups;

__global__ void test(int* a) {
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  if (tile.thread_rank() < 4) tile.sync();
  __syncthreads();
  a[threadIdx.x] = 0;
}

int main() {
  test<<<1, 32>>>(counting<int>(32));
  SHOW(cudaDeviceSynchronize());
}
