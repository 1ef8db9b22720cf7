// For each query, find the first key of a sorted table that is not below it.
#include "../inputs.cuh"

constexpr int kKeys = 1 << 22;
constexpr int kQueries = 1 << 21;
constexpr int kSamples = 1024;

__device__ int first_not_below(const int* keys, int low, int high, int query) {
  while (low < high) {
    int middle = (low + high) / 2;
    if (keys[middle] < query) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Each thread halves the whole table in global memory.
__global__ void search_global(const int* keys, int key_count, const int* queries, int* places,
                              int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) places[i] = first_not_below(keys, 0, key_count, queries[i]);
}

// The first ten halvings use a sample of the table in shared memory.
__global__ void search_sampled(const int* __restrict__ keys, int key_count,
                               const int* __restrict__ queries, int* __restrict__ places, int n) {
  __shared__ int last_keys[kSamples];
  int span = key_count / kSamples;
  for (int s = threadIdx.x; s < kSamples; s += blockDim.x) last_keys[s] = keys[(s + 1) * span - 1];
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    int query = queries[i];
    int low = first_not_below(last_keys, 0, kSamples, query) * span;
    places[i] = first_not_below(keys, low, min(low + span, key_count), query);
  }
}

int main() {
  Random random(11);
  std::vector<int> table(kKeys);
  int largest = 0;
  for (int& key : table) key = largest += 1 + random.below(16);
  int* keys = to_device(table);
  int* queries = to_device(random.ints(kQueries, largest));
  int* places = device_zeros<int>(kQueries);
  search_global<<<blocks_for(kQueries, 256), 256>>>(keys, kKeys, queries, places, kQueries);
  search_sampled<<<512, 512>>>(keys, kKeys, queries, places, kQueries);
  finish();
}
