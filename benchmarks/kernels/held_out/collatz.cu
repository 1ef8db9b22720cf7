// Count the Collatz steps that take each starting number down to one.
#include "../inputs.cuh"

constexpr int kStarts = 1 << 20;

__device__ int count_steps(uint64_t value) {
  int steps = 0;
  while (value > 1) {
    if (value % 2 == 0) {
      value /= 2;
    } else {
      value = 3 * value + 1;
    }
    ++steps;
  }
  return steps;
}

// Blocks of eight threads leave most lanes of each warp empty.
__global__ void collatz_tiny_blocks(const int* starts, int* steps, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) steps[i] = count_steps(starts[i]);
}

// A fixed grid of full warps strides over the numbers.
__global__ void collatz_grid_stride(const int* starts, int* steps, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    steps[i] = count_steps(starts[i]);
  }
}

// All the halvings in a row are done by one shift.
__global__ void collatz_skip_zeros(const int* starts, int* steps, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int count = __ffs(starts[i]) - 1;
  uint64_t value = starts[i] >> count;
  while (value > 1) {
    value = 3 * value + 1;
    int zeros = __ffsll(value) - 1;
    value >>= zeros;
    count += 1 + zeros;
  }
  steps[i] = count;
}

int main() {
  Random random(109);
  std::vector<int> numbers(kStarts);
  for (int& number : numbers) number = 1 + random.below(10000000);
  int* starts = to_device(numbers);
  int* steps = device_zeros<int>(kStarts);
  collatz_tiny_blocks<<<blocks_for(kStarts, 8), 8>>>(starts, steps, kStarts);
  collatz_grid_stride<<<264, 256>>>(starts, steps, kStarts);
  collatz_skip_zeros<<<blocks_for(kStarts, 256), 256>>>(starts, steps, kStarts);
  finish();
}
