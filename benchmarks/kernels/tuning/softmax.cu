// Take the softmax of each row of a matrix.
#include "../inputs.cuh"

constexpr int kRows = 8192;
constexpr int kColumns = 1000;

// One thread makes three passes over its row.
__global__ void softmax_thread_per_row(const float* in, float* out, int rows, int columns) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  in += row * columns;
  out += row * columns;
  float largest = in[0];
  for (int i = 1; i < columns; ++i) largest = fmaxf(largest, in[i]);
  float sum = 0.0f;
  for (int i = 0; i < columns; ++i) sum += expf(in[i] - largest);
  for (int i = 0; i < columns; ++i) out[i] = expf(in[i] - largest) / sum;
}

// A warp shares a row, and subtracts the logarithm of the sum instead of dividing.
__global__ void softmax_warp_per_row(const float* __restrict__ in, float* __restrict__ out,
                                     int rows, int columns) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / kWarp;
  int lane = threadIdx.x % kWarp;
  if (row >= rows) return;
  in += row * columns;
  out += row * columns;
  float largest = -INFINITY;
  for (int i = lane; i < columns; i += kWarp) largest = fmaxf(largest, in[i]);
  for (int gap = kWarp / 2; gap > 0; gap /= 2) {
    largest = fmaxf(largest, __shfl_xor_sync(kAllLanes, largest, gap));
  }
  float sum = 0.0f;
  for (int i = lane; i < columns; i += kWarp) sum += expf(in[i] - largest);
  for (int gap = kWarp / 2; gap > 0; gap /= 2) sum += __shfl_xor_sync(kAllLanes, sum, gap);
  float shift = largest + logf(sum);
  for (int i = lane; i < columns; i += kWarp) out[i] = expf(in[i] - shift);
}

int main() {
  Random random(9);
  float* in = to_device(random.floats(kRows * kColumns, -5.0f, 5.0f));
  float* out = device_zeros<float>(kRows * kColumns);
  softmax_thread_per_row<<<blocks_for(kRows, 64), 64>>>(in, out, kRows, kColumns);
  softmax_warp_per_row<<<blocks_for(kRows * kWarp, 128), 128>>>(in, out, kRows, kColumns);
  finish();
}
