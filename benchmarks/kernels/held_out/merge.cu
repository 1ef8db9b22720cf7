// Merge two sorted arrays of the same length into one.
#include "../inputs.cuh"

constexpr int kLength = 1 << 22;
constexpr int kLongRun = 64;
constexpr int kShortRun = 8;
constexpr int kBlock = 128;
constexpr int kTile = kBlock * kShortRun;

// How many of the first k merged values come from a.
__device__ int co_rank(const int* a, int m, const int* b, int n, int k) {
  int low = max(0, k - n), high = min(k, m);
  while (low < high) {
    int middle = (low + high) / 2;
    if (a[middle] <= b[k - middle - 1]) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Writes the merged values from the first on, count of them.
__device__ void merge_run(const int* a, int m, const int* b, int n, int* out, int first,
                          int count) {
  int i = co_rank(a, m, b, n, first);
  int j = first - i;
  for (int k = first; k < first + count; ++k) {
    if (j >= n || (i < m && a[i] <= b[j])) {
      out[k] = a[i++];
    } else {
      out[k] = b[j++];
    }
  }
}

// Each thread searches for the source of a single output value.
__global__ void merge_single_values(const int* a, const int* b, int* merged, int n) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k < 2 * n) merge_run(a, n, b, n, merged, k, 1);
}

// Each thread searches once, then merges a long run in global memory.
__global__ void merge_long_runs(const int* a, const int* b, int* merged, int n) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * kLongRun;
  if (first < 2 * n) merge_run(a, n, b, n, merged, first, min(kLongRun, 2 * n - first));
}

// Each block merges one tile of the output in shared memory.
__global__ void merge_shared_tiles(const int* a, const int* b, int* merged, int n) {
  __shared__ int sources[kTile], results[kTile];
  __shared__ int bounds[2];
  int first = blockIdx.x * kTile;
  if (threadIdx.x < 2) bounds[threadIdx.x] = co_rank(a, n, b, n, first + threadIdx.x * kTile);
  __syncthreads();
  int a_start = bounds[0], b_start = first - a_start, from_a = bounds[1] - a_start;
  for (int t = threadIdx.x; t < kTile; t += kBlock) {
    sources[t] = t < from_a ? a[a_start + t] : b[b_start + t - from_a];
  }
  __syncthreads();
  merge_run(sources, from_a, sources + from_a, kTile - from_a, results, threadIdx.x * kShortRun,
            kShortRun);
  __syncthreads();
  for (int t = threadIdx.x; t < kTile; t += kBlock) merged[first + t] = results[t];
}

std::vector<int> sorted_values(Random& random) {
  std::vector<int> values(kLength);
  int last = 0;
  for (int& value : values) value = last += random.below(20);
  return values;
}

int main() {
  Random random(107);
  int* a = to_device(sorted_values(random));
  int* b = to_device(sorted_values(random));
  int* merged = device_zeros<int>(2 * kLength);
  merge_single_values<<<blocks_for(2 * kLength, 256), 256>>>(a, b, merged, kLength);
  merge_long_runs<<<blocks_for(2 * kLength / kLongRun, kBlock), kBlock>>>(a, b, merged, kLength);
  merge_shared_tiles<<<2 * kLength / kTile, kBlock>>>(a, b, merged, kLength);
  finish();
}
