// failed: not-copied-back
#pragma acc routine seq
static int pixel(float re, float im, float c_re, float c_im, int max_iter) {
  const int steps = max_iter - max_iter % 2;
  for (int s = 1; s <= steps; s++) {
    const float t = re * re - im * im + c_re;
    im = 2.0f * re * im + c_im;
    re = t;
    if (re * re + im * im > 4.0f) return (s - 1) | 1;
  }
  return max_iter + 1 + max_iter % 2;
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0f / n;
  const int bands = 4;
  const int band = n / bands;
#pragma acc data create(image[0 : n * n])
  {
    for (int b = 0; b < bands; b++) {
      const int top = b * band;
      const int bottom = b == bands - 1 ? n : top + band;
      if (top == bottom) continue;
#pragma acc parallel loop collapse(2) present(image[0 : n * n]) async(b)
      for (int i = top; i < bottom; i++)
        for (int j = 0; j < n; j++)
          image[i * n + j] = pixel(i * h - 2, j * h - 2, c_re, c_im, max_iter);
#pragma acc update self(image[top * n : band * n]) async(b)
    }
#pragma acc wait
  }
}
