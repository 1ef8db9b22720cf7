void convolve(const float* image, const float* weights, float* out, int height, int width) {
  for (int i = 0; i < height * width; ++i) {
    out[i] = 0;
    for (int w = 0; w < 9; ++w) {
      const int y = i / width + w / 3 - 1, x = i % width + w % 3 - 1;
      if (y >= 0 && y < height && x >= 0 && x < width) out[i] += weights[w] * image[y * width + x];
    }
  }
}
