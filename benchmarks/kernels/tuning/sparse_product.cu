// Multiply a vector by a sparse CSR matrix whose rows differ widely in length.
#include "../inputs.cuh"

constexpr int kRows = 300000;

// One thread for each row: a warp waits for its longest row.
__global__ void csr_thread_per_row(const int* starts, const int* columns, const float* values,
                                   const float* x, float* y, int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0.0f;
  for (int i = starts[row]; i < starts[row + 1]; ++i) sum += values[i] * x[columns[i]];
  y[row] = sum;
}

// One warp for each row: loads are coalesced, but short rows leave lanes idle.
__global__ void csr_warp_per_row(const int* __restrict__ starts, const int* __restrict__ columns,
                                 const float* __restrict__ values, const float* __restrict__ x,
                                 float* __restrict__ y, int rows) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / kWarp;
  int lane = threadIdx.x % kWarp;
  if (row >= rows) return;
  float sum = 0.0f;
  for (int i = starts[row] + lane; i < starts[row + 1]; i += kWarp) {
    sum += values[i] * x[columns[i]];
  }
  for (int gap = kWarp / 2; gap > 0; gap /= 2) sum += __shfl_down_sync(kAllLanes, sum, gap);
  if (lane == 0) y[row] = sum;
}

int main() {
  Random random(7);
  std::vector<int> row_starts(kRows + 1);
  for (int row = 0; row < kRows; ++row) {
    int longest = random.below(20) == 0 ? 500 : 24;
    row_starts[row + 1] = row_starts[row] + 1 + random.below(longest);
  }
  int* starts = to_device(row_starts);
  int* columns = to_device(random.ints(row_starts.back(), kRows));
  float* values = to_device(random.floats(row_starts.back()));
  float* x = to_device(random.floats(kRows));
  float* y = device_zeros<float>(kRows);
  csr_thread_per_row<<<blocks_for(kRows, 128), 128>>>(starts, columns, values, x, y, kRows);
  csr_warp_per_row<<<blocks_for(kRows * kWarp, 256), 256>>>(starts, columns, values, x, y, kRows);
  finish();
}
