// Replace each pixel of an image by the median of its 3 x 3 neighbourhood.
#include "../inputs.cuh"

constexpr int kWidth = 4096;
constexpr int kHeight = 2048;
constexpr int kTileWidth = 32;
constexpr int kTileHeight = 8;

__device__ float clamped_pixel(const float* image, int x, int y, int width, int height) {
  return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

// Insertion sort of a small array, with a loop whose length depends on the data.
__global__ void median_insertion(const float* image, float* result, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float window[9];
  for (int k = 0; k < 9; ++k) {
    float value = clamped_pixel(image, x + k % 3 - 1, y + k / 3 - 1, width, height);
    int place = k;
    while (place > 0 && window[place - 1] > value) {
      window[place] = window[place - 1];
      --place;
    }
    window[place] = value;
  }
  result[y * width + x] = window[4];
}

// Five unrolled passes of bubble sort, in registers and without branches.
__global__ void median_bubble(const float* image, float* result, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float window[9];
#pragma unroll
  for (int k = 0; k < 9; ++k) {
    window[k] = clamped_pixel(image, x + k % 3 - 1, y + k / 3 - 1, width, height);
  }
#pragma unroll
  for (int pass = 0; pass < 5; ++pass) {
#pragma unroll
    for (int k = 0; k < 8 - pass; ++k) {
      float low = fminf(window[k], window[k + 1]);
      window[k + 1] = fmaxf(window[k], window[k + 1]);
      window[k] = low;
    }
  }
  result[y * width + x] = window[4];
}

__device__ float middle_of(float a, float b, float c) {
  return fmaxf(fminf(a, b), fminf(fmaxf(a, b), c));
}

// A tile with its halo in shared memory, and the median from each row's low, middle and high.
__global__ void median_tiled(const float* image, float* result, int width, int height) {
  __shared__ float tile[kTileHeight + 2][kTileWidth + 2];
  int left = blockIdx.x * kTileWidth, top = blockIdx.y * kTileHeight;
  for (int r = threadIdx.y; r < kTileHeight + 2; r += kTileHeight) {
    for (int c = threadIdx.x; c < kTileWidth + 2; c += kTileWidth) {
      tile[r][c] = clamped_pixel(image, left + c - 1, top + r - 1, width, height);
    }
  }
  __syncthreads();
  int x = left + threadIdx.x, y = top + threadIdx.y;
  if (x >= width || y >= height) return;
  float low[3], middle[3], high[3];
  for (int r = 0; r < 3; ++r) {
    const float* row = &tile[threadIdx.y + r][threadIdx.x];
    low[r] = fminf(fminf(row[0], row[1]), row[2]);
    middle[r] = middle_of(row[0], row[1], row[2]);
    high[r] = fmaxf(fmaxf(row[0], row[1]), row[2]);
  }
  result[y * width + x] =
      middle_of(fmaxf(fmaxf(low[0], low[1]), low[2]), middle_of(middle[0], middle[1], middle[2]),
                fminf(fminf(high[0], high[1]), high[2]));
}

int main() {
  Random random(103);
  float* image = to_device(random.floats(kWidth * kHeight, 0.0f, 1.0f));
  float* result = device_zeros<float>(kWidth * kHeight);
  dim3 block(kTileWidth, kTileHeight);
  dim3 grid(blocks_for(kWidth, kTileWidth), blocks_for(kHeight, kTileHeight));
  median_insertion<<<grid, block>>>(image, result, kWidth, kHeight);
  median_bubble<<<grid, block>>>(image, result, kWidth, kHeight);
  median_tiled<<<grid, block>>>(image, result, kWidth, kHeight);
  finish();
}
