// failed: divergent-barrier
#include <cooperative_groups.h>

__global__ void test() {
  if (blockIdx.x == 2) return;
  cooperative_groups::this_grid().sync();
}

int main() {
  cudaLaunchCooperativeKernel(test, 3, 32, nullptr);
  cudaDeviceSynchronize();
}
