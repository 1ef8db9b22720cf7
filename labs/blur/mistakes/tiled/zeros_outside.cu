// What lies outside the picture counts as black, so the edges darken.
__global__ void blur_all(const uchar4* in, uchar4* out, const float* weights, int height, int width,
                         int radius) {
  int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
  if (row >= height || column >= width) return;
  float r = 0, g = 0, b = 0, a = 0;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      float w = *weights++;
      if (row + y < 0 || row + y >= height || column + x < 0 || column + x >= width) continue;
      uchar4 p = in[(row + y) * width + column + x];
      r += w * p.x, g += w * p.y, b += w * p.z, a += w * p.w;
    }
  }
  out[row * width + column] =
      make_uchar4(fminf(r, 255), fminf(g, 255), fminf(b, 255), fminf(a, 255));
}

void blur(const uchar4* in, uchar4* out, const float* weights, int height, int width, int radius) {
  blur_all<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(in, out, weights, height,
                                                                          width, radius);
}
