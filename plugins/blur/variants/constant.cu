// All lanes of a warp need the same weight at the same time. Constant memory has a cache for just
// that, and leaves the way to shared memory to the pixels.
#include "colours.cuh"

constexpr int side = 16;

__constant__ float constant_weights[max_weights];

__global__ void blur_tiles(const uchar4* in, uchar4* out, int height, int width, int radius) {
  __shared__ float4 tile[side + 2 * max_radius][side + 2 * max_radius];
  const int top = blockIdx.y * side, left = blockIdx.x * side, window = 2 * radius + 1;
  // There are more pixels to load than threads, so each loads up to four.
  for (int y = threadIdx.y; y < side + 2 * radius; y += side) {
    for (int x = threadIdx.x; x < side + 2 * radius; x += side)
      tile[y][x] = colour_at(in, height, width, top - radius + y, left - radius + x);
  }
  __syncthreads();
  float4 sum = make_float4(0, 0, 0, 0);
  for (int y = 0; y < window; ++y) {
    for (int x = 0; x < window; ++x)
      add_weighted(sum, constant_weights[y * window + x], tile[threadIdx.y + y][threadIdx.x + x]);
  }
  const int row = top + threadIdx.y, column = left + threadIdx.x;
  if (row < height && column < width) out[std::ptrdiff_t{row} * width + column] = to_pixel(sum);
}

void blur(const uchar4* in, uchar4* out, const float* weights, int height, int width, int radius) {
  const int window = 2 * radius + 1;
  CUDA_CHECK(cudaMemcpyToSymbol(constant_weights, weights, sizeof(float) * window * window, 0,
                                cudaMemcpyDeviceToDevice));
  const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
  blur_tiles<<<grid, dim3(side, side)>>>(in, out, height, width, radius);
  CUDA_CHECK(cudaGetLastError());
}
