// Multiply a matrix by its own transpose: the dot product of every pair of rows.
#include "../inputs.cuh"

constexpr int kRows = 1536;
constexpr int kDepth = 416;
constexpr int kTile = 32;
constexpr int kStrip = 8;

// One thread for each pair: a warp reads one row together and 32 others apart.
__global__ void gram_naive(const float* a, float* gram, int rows, int depth) {
  int j = blockIdx.x * blockDim.x + threadIdx.x;
  int i = blockIdx.y * blockDim.y + threadIdx.y;
  if (i >= rows || j >= rows) return;
  float sum = 0.0f;
  for (int k = 0; k < depth; ++k) sum += a[i * depth + k] * a[j * depth + k];
  gram[i * rows + j] = sum;
}

// Shares tiles of both sets of rows, but reads one of them down a single bank.
__global__ void gram_tiled(const float* a, float* gram, int rows, int depth) {
  __shared__ float left[kTile][kTile];
  __shared__ float right[kTile][kTile];
  int x = threadIdx.x;
  int y = threadIdx.y;
  int first_i = blockIdx.y * kTile;
  int first_j = blockIdx.x * kTile;
  float sum = 0.0f;
  for (int start = 0; start < depth; start += kTile) {
    left[y][x] = a[(first_i + y) * depth + start + x];
    right[y][x] = a[(first_j + y) * depth + start + x];
    __syncthreads();
    for (int k = 0; k < kTile; ++k) sum += left[y][k] * right[x][k];
    __syncthreads();
  }
  gram[(first_i + y) * rows + first_j + x] = sum;
}

// Pads that tile, and gives each thread a strip of eight sums in registers.
__global__ void gram_coarsened(const float* __restrict__ a, float* __restrict__ gram, int rows,
                               int depth) {
  __shared__ float left[kTile][kTile];
  __shared__ float right[kTile][kTile + 1];
  int x = threadIdx.x;
  int top = threadIdx.y * kStrip;
  int first_i = blockIdx.y * kTile;
  int first_j = blockIdx.x * kTile;
  float sums[kStrip] = {};
  for (int start = 0; start < depth; start += kTile) {
    for (int s = 0; s < kStrip; ++s) {
      left[top + s][x] = a[(first_i + top + s) * depth + start + x];
      right[top + s][x] = a[(first_j + top + s) * depth + start + x];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTile; ++k) {
      float factor = right[x][k];
      for (int s = 0; s < kStrip; ++s) sums[s] += left[top + s][k] * factor;
    }
    __syncthreads();
  }
  for (int s = 0; s < kStrip; ++s) gram[(first_i + top + s) * rows + first_j + x] = sums[s];
}

int main() {
  Random random(31);
  float* a = to_device(random.floats(kRows * kDepth));
  float* gram = device_zeros<float>(kRows * kRows);
  dim3 tiles(kRows / kTile, kRows / kTile);
  gram_naive<<<dim3(kRows / 32, kRows / 8), dim3(32, 8)>>>(a, gram, kRows, kDepth);
  gram_tiled<<<tiles, dim3(kTile, kTile)>>>(a, gram, kRows, kDepth);
  gram_coarsened<<<tiles, dim3(kTile, kTile / kStrip)>>>(a, gram, kRows, kDepth);
  finish();
}
