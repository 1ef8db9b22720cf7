// Shared memory cannot give a pixel for every four multiply-adds. So a thread sums a whole column
// of pixels in registers: their windows overlap, and each pixel that it loads goes into many sums.
// Registers have no indices, so the radius must be known when the kernel is compiled.
#include "colours.cuh"

constexpr int across = 32, warps = 3, patch = 16, down = warps * patch;

__constant__ float constant_weights[max_weights];

template <int radius>
__global__ void blur_patches(const uchar4* in, uchar4* out, int height, int width) {
  constexpr int window = 2 * radius + 1, tile_rows = down + 2 * radius,
                tile_columns = across + 2 * radius;
  __shared__ float4 tile[tile_rows][tile_columns];
  const int top = blockIdx.y * down, left = blockIdx.x * across;
  // The block's threads are two of the widest rows, so each stays in one column as it loads.
  constexpr int widest = across + 2 * max_radius, rows_at_once = across * warps / widest;
  const int thread = threadIdx.y * across + threadIdx.x;
  if (const int x = thread % widest; x < tile_columns) {
#pragma unroll
    for (int first = 0; first < tile_rows; first += rows_at_once) {
      const int y = first + thread / widest;
      tile[y][x] = colour_at(in, height, width, top - radius + y, left - radius + x);
    }
  }
  __syncthreads();
  float4 sums[patch] = {};
#pragma unroll 1
  for (int x = 0; x < window; ++x) {
    float4 colours[patch + 2 * radius];
#pragma unroll
    for (int y = 0; y < patch + 2 * radius; ++y)
      colours[y] = tile[threadIdx.y * patch + y][threadIdx.x + x];
#pragma unroll
    for (int y = 0; y < window; ++y) {
      const float weight = constant_weights[y * window + x];
#pragma unroll
      for (int p = 0; p < patch; ++p) add_weighted(sums[p], weight, colours[p + y]);
    }
  }
  const int first_row = top + threadIdx.y * patch, column = left + threadIdx.x;
  if (column >= width) return;
  uchar4* to = out + first_row * width + column;
#pragma unroll
  for (int p = 0; p < patch && first_row + p < height; ++p, to += width) *to = to_pixel(sums[p]);
}

template <int largest = max_radius>
void launch(const uchar4* in, uchar4* out, int height, int width, int radius) {
  if constexpr (largest > 0) {
    if (radius < largest) return launch<largest - 1>(in, out, height, width, radius);
  }
  const dim3 grid((width + across - 1) / across, (height + down - 1) / down);
  blur_patches<largest><<<grid, dim3(across, warps)>>>(in, out, height, width);
}

void blur(const uchar4* in, uchar4* out, const float* weights, int height, int width, int radius) {
  const int window = 2 * radius + 1;
  CUDA_CHECK(cudaMemcpyToSymbol(constant_weights, weights, sizeof(float) * window * window, 0,
                                cudaMemcpyDeviceToDevice));
  launch(in, out, height, width, radius);
  CUDA_CHECK(cudaGetLastError());
}
