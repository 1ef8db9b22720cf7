__global__ void at_each_pixel(const float* image, const float* weights, float* out, int height, int width) {
  const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
  if (row >= height || column >= width) return;
  float sum = 0;
  for (int w = 0; w < 9; ++w) {
    const int y = row + w / 3 - 1, x = column + w % 3 - 1;
    if (y >= 0 && y < height && x >= 0 && x < width) sum += weights[w] * image[y * width + x];
  }
  out[row * width + column] = sum;
}

void convolve(const float* image, const float* weights, float* out, int height, int width) {
  at_each_pixel<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(image, weights, out, height, width);
}
