// A thread for each pixel. It loads its whole window, which its neighbours load again.
#include "colours.cuh"

constexpr int side = 16;

__global__ void blur_pixels(const uchar4* in, uchar4* out, const float* weights, int height,
                            int width, int radius) {
  const int row = blockIdx.y * side + threadIdx.y, column = blockIdx.x * side + threadIdx.x;
  if (row >= height || column >= width) return;
  float4 sum = make_float4(0, 0, 0, 0);
  for (int y = row - radius; y <= row + radius; ++y) {
    for (int x = column - radius; x <= column + radius; ++x)
      add_weighted(sum, *weights++, colour_at(in, height, width, y, x));
  }
  out[std::ptrdiff_t{row} * width + column] = to_pixel(sum);
}

void blur(const uchar4* in, uchar4* out, const float* weights, int height, int width, int radius) {
  const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
  blur_pixels<<<grid, dim3(side, side)>>>(in, out, weights, height, width, radius);
  CUDA_CHECK(cudaGetLastError());
}
