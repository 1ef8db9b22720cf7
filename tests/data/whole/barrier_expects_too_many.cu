// failed: deadlock
#include <cuda/barrier>

__global__ void test() {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (threadIdx.x == 0) init(&barrier, 64);
  __syncthreads();
  barrier.arrive_and_wait();
}

int main() {
  test<<<1, 32>>>();
  cudaDeviceSynchronize();
}
