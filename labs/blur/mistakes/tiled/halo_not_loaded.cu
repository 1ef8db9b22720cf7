// The tile has room for a halo, but each thread loads only its own pixel.
__global__ void blur_all(const uchar4* in, uchar4* out, const float* weights, int height, int width,
                         int radius) {
  int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
  __shared__ uchar4 tile[32][32];
  if (row < height && column < width)
    tile[threadIdx.y + 8][threadIdx.x + 8] = in[row * width + column];
  __syncthreads();
  if (row >= height || column >= width) return;
  float r = 0, g = 0, b = 0, a = 0;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      float w = *weights++;
      uchar4 p = tile[threadIdx.y + 8 + y][threadIdx.x + 8 + x];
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
