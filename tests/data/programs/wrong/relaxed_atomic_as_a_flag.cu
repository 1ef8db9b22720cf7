// The emulator finds: global-race
#include <cuda/atomic>

#include "../helpers.cuh"

__global__ void test(int* values) {
  values[1 + blockIdx.x] = 5;
  if (cuda::atomic_ref<int>(values[0]).fetch_add(1, cuda::memory_order_relaxed) == 1)
    values[3] = values[1] + values[2];
}

int main() {
  int* values = counting<int>(4);
  test<<<2, 1>>>(values);
  print(values, 4);
}
