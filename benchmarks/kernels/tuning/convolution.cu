// Convolve an image with a 7 by 7 filter, with zeros beyond the edges.
#include "../inputs.cuh"

constexpr int kWidth = 3001;  // Odd, so most rows start misaligned.
constexpr int kHeight = 2000;
constexpr int kRadius = 3;
constexpr int kSpan = 2 * kRadius + 1;
constexpr int kTile = 16;
constexpr int kHaloTile = kTile + 2 * kRadius;

__constant__ float filter_weights[kSpan][kSpan];

__device__ float pixel_or_zero(const float* image, int x, int y, int width, int height) {
  return x >= 0 && x < width && y >= 0 && y < height ? image[y * width + x] : 0.0f;
}

// The filter is in global memory, and its radius is known only at run time.
__global__ void convolve_naive(const float* in, const float* filter, float* out, int width,
                               int height, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int span = 2 * radius + 1;
  float sum = 0.0f;
  for (int i = 0; i < span; ++i) {
    for (int j = 0; j < span; ++j) {
      sum +=
          filter[i * span + j] * pixel_or_zero(in, x + j - radius, y + i - radius, width, height);
    }
  }
  out[y * width + x] = sum;
}

// The filter is in constant memory, and the loops are unrolled.
__global__ void convolve_constant(const float* __restrict__ in, float* __restrict__ out, int width,
                                  int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0.0f;
#pragma unroll
  for (int i = 0; i < kSpan; ++i) {
#pragma unroll
    for (int j = 0; j < kSpan; ++j) {
      sum +=
          filter_weights[i][j] * pixel_or_zero(in, x + j - kRadius, y + i - kRadius, width, height);
    }
  }
  out[y * width + x] = sum;
}

// A block first loads its tile and the halo around it into shared memory.
__global__ void convolve_halo(const float* in, float* out, int width, int height) {
  __shared__ float tile[kHaloTile][kHaloTile];
  int left = blockIdx.x * kTile;
  int top = blockIdx.y * kTile;
  for (int i = threadIdx.y; i < kHaloTile; i += kTile) {
    for (int j = threadIdx.x; j < kHaloTile; j += kTile) {
      tile[i][j] = pixel_or_zero(in, left + j - kRadius, top + i - kRadius, width, height);
    }
  }
  __syncthreads();
  int x = left + threadIdx.x;
  int y = top + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0.0f;
  for (int i = 0; i < kSpan; ++i) {
    for (int j = 0; j < kSpan; ++j) {
      sum += filter_weights[i][j] * tile[threadIdx.y + i][threadIdx.x + j];
    }
  }
  out[y * width + x] = sum;
}

int main() {
  Random random(6);
  std::vector<float> weights = random.floats(kSpan * kSpan);
  check(cudaMemcpyToSymbol(filter_weights, weights.data(), weights.size() * sizeof(float)));
  float* filter = to_device(weights);
  float* in = to_device(random.floats(kWidth * kHeight));
  float* out = device_zeros<float>(kWidth * kHeight);
  dim3 block(kTile, kTile);
  dim3 grid(blocks_for(kWidth, kTile), blocks_for(kHeight, kTile));
  convolve_naive<<<grid, block>>>(in, filter, out, kWidth, kHeight, kRadius);
  convolve_constant<<<grid, block>>>(in, out, kWidth, kHeight);
  convolve_halo<<<grid, block>>>(in, out, kWidth, kHeight);
  finish();
}
