#include <cuda/atomic>

#include "../helpers.cuh"

__global__ void test(int* values, cuda::atomic<unsigned, cuda::thread_scope_device>* arrived) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  cuda::atomic_ref<int, cuda::thread_scope_device> sum(values[0]), largest(values[1]);
  sum.fetch_add(i, cuda::memory_order_relaxed);
  largest.fetch_max(i * 7 % 50);
  values[4 + i] = 2 * i;
  // The last to arrive sees what all have stored.
  if (arrived->fetch_add(1, cuda::memory_order_acq_rel) != 63) return;
  for (int other = 0; other < 64; ++other) values[2] += values[4 + other];
}

int main() {
  cuda::atomic<unsigned, cuda::thread_scope_device>* arrived = nullptr;
  cudaMallocManaged(&arrived, sizeof *arrived);
  arrived->store(0);
  int* values = counting<int>(68);
  test<<<2, 32>>>(values, arrived);
  print(values, 68);
  printf("%u\n", arrived->load());
}
