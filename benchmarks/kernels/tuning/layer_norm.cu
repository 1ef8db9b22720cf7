// Normalise each row of a matrix to mean 0 and variance 1, then scale its columns.
#include "../inputs.cuh"

constexpr int kRows = 16384;
constexpr int kColumns = 768;
constexpr int kPairsPerLane = kColumns / 2 / kWarp;
constexpr float kEpsilon = 1e-5f;

// A block takes a row, and its threads add their sums by atomics in shared memory.
__global__ void norm_shared_atomics(const float* in, const float* gains, float* out, int columns) {
  __shared__ float row_sum;
  __shared__ float row_squares;
  in += blockIdx.x * columns;
  out += blockIdx.x * columns;
  if (threadIdx.x == 0) row_sum = row_squares = 0.0f;
  __syncthreads();
  float sum = 0.0f;
  float squares = 0.0f;
  for (int i = threadIdx.x; i < columns; i += blockDim.x) {
    sum += in[i];
    squares += in[i] * in[i];
  }
  atomicAdd(&row_sum, sum);
  atomicAdd(&row_squares, squares);
  __syncthreads();
  float mean = row_sum / columns;
  float deviation = sqrtf(row_squares / columns - mean * mean + kEpsilon);
  for (int i = threadIdx.x; i < columns; i += blockDim.x) {
    out[i] = gains[i] * (in[i] - mean) / deviation;
  }
}

// A warp holds a row in registers as float2, so the row is read only once.
__global__ void norm_in_registers(const float2* __restrict__ in, const float2* __restrict__ gains,
                                  float2* __restrict__ out) {
  int lane = threadIdx.x;
  int first = (blockIdx.x * blockDim.y + threadIdx.y) * (kColumns / 2) + lane;
  float2 pairs[kPairsPerLane];
  float sum = 0.0f;
  float squares = 0.0f;
#pragma unroll
  for (int p = 0; p < kPairsPerLane; ++p) {
    pairs[p] = in[first + p * kWarp];
    sum += pairs[p].x + pairs[p].y;
    squares += pairs[p].x * pairs[p].x + pairs[p].y * pairs[p].y;
  }
  for (int gap = kWarp / 2; gap > 0; gap /= 2) {
    sum += __shfl_xor_sync(kAllLanes, sum, gap);
    squares += __shfl_xor_sync(kAllLanes, squares, gap);
  }
  float mean = sum / kColumns;
  float scale = rsqrtf(squares / kColumns - mean * mean + kEpsilon);
#pragma unroll
  for (int p = 0; p < kPairsPerLane; ++p) {
    float2 gain = gains[lane + p * kWarp];
    out[first + p * kWarp] =
        make_float2(gain.x * (pairs[p].x - mean) * scale, gain.y * (pairs[p].y - mean) * scale);
  }
}

int main() {
  Random random(27);
  float* in = to_device(random.floats(kRows * kColumns));
  float* gains = to_device(random.floats(kColumns, 0.5f, 1.5f));
  float* out = device_zeros<float>(kRows * kColumns);
  norm_shared_atomics<<<kRows, 64>>>(in, gains, out, kColumns);
  norm_in_registers<<<kRows / 4, dim3(kWarp, 4)>>>(reinterpret_cast<float2*>(in),
                                                   reinterpret_cast<float2*>(gains),
                                                   reinterpret_cast<float2*>(out));
  finish();
}
