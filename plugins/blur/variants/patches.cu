// Shared memory cannot give a pixel for every four multiply-adds. So a thread sums a whole column
// of pixels in registers: their windows overlap, and each pixel that it loads goes into many sums.
// Registers have no indices, so the radius must be known when the kernel is compiled.
#include "colours.cuh"

// A multiprocessor has four schedulers. Blocks of three warps ran at three quarters of the rate.
constexpr int across = 32, warps = 2, patch = 16, down = warps * patch;
constexpr int rows_at_once = across * warps / 16;  // as a tile is loaded

__constant__ float constant_weights[max_weights];

template <int radius>
__global__ void __launch_bounds__(across* warps, 6)
    blur_patches(const uchar4* __restrict__ in, uchar4* __restrict__ out, int height, int width) {
  constexpr int window = 2 * radius + 1, tile_columns = across + 2 * radius;
  constexpr int tile_rows = (down + 2 * radius + rows_at_once - 1) / rows_at_once * rows_at_once;
  __shared__ float4 tile[tile_rows][tile_columns];
  const int top = blockIdx.y * down, left = blockIdx.x * across;
  // Rows of 16 threads cover the widest tile with none idle. The inner loop has no branch, so that
  // all its loads wait at once.
  const int thread = threadIdx.y * across + threadIdx.x;
#pragma unroll
  for (int first_x = 0; first_x < tile_columns; first_x += 16) {
    const int x = first_x + thread % 16;
    if (x >= tile_columns) break;
#pragma unroll
    for (int first_y = 0; first_y < tile_rows; first_y += rows_at_once) {
      const int y = first_y + thread / 16;
      tile[y][x] = colour_at(in, height, width, top - radius + y, left - radius + x);
    }
  }
  __syncthreads();
  float4 sums[patch] = {};
#pragma unroll 1
  for (int x = 0; x < window; ++x) {
#pragma unroll
    for (int y = 0; y < patch + 2 * radius; ++y) {
      const float4 colour = tile[threadIdx.y * patch + y][threadIdx.x + x];
#pragma unroll
      for (int p = 0; p < patch; ++p) {
        if (y - p >= 0 && y - p < window)
          add_weighted(sums[p], constant_weights[(y - p) * window + x], colour);
      }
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
