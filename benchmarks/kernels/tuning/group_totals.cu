// Add each amount to the total of its group, where a few groups get many of them.
#include "../inputs.cuh"

constexpr int kCount = 10000000;
constexpr int kGroups = 6000;
constexpr int kBusyGroups = 40;

// Scatters the amounts by global atomics.
__global__ void totals_scattered(const int* groups, const float* amounts, float* totals, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&totals[groups[i]], amounts[i]);
}

// Each block keeps its own totals in dynamic shared memory, and adds them in at the end.
__global__ void totals_privatised(const int* __restrict__ groups, const float* __restrict__ amounts,
                                  float* totals, int n, int group_count) {
  extern __shared__ float own[];
  for (int g = threadIdx.x; g < group_count; g += blockDim.x) own[g] = 0.0f;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&own[groups[i]], amounts[i]);
  }
  __syncthreads();
  for (int g = threadIdx.x; g < group_count; g += blockDim.x) {
    if (own[g] != 0.0f) atomicAdd(&totals[g], own[g]);
  }
}

int main() {
  Random random(30);
  std::vector<int> chosen(kCount);
  for (int& group : chosen) group = random.below(random.below(4) == 0 ? kBusyGroups : kGroups);
  int* groups = to_device(chosen);
  float* amounts = to_device(random.floats(kCount, 1.0f, 10.0f));
  float* totals = device_zeros<float>(2 * kGroups);
  totals_scattered<<<blocks_for(kCount, 512), 512>>>(groups, amounts, totals, kCount);
  totals_privatised<<<300, 512, kGroups * sizeof(float)>>>(groups, amounts, totals + kGroups,
                                                           kCount, kGroups);
  finish();
}
