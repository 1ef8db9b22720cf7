// failed: not-waited
#pragma acc routine seq
static int steps(float re, float im, float c_re, float c_im, int max_iter) {
  for (int s = 1; s <= max_iter / 2 * 2; ++s) {
    const float next = re * re - im * im + c_re;
    im = 2 * re * im + c_im;
    re = next;
    if (re * re + im * im > 4) return (s - 1) | 1;
  }
  return max_iter + 1 + max_iter % 2;
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0f / n;
#pragma acc parallel loop collapse(2) copyout(image[0 : n * n]) async(1)
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      image[i * n + j] = steps(i * h - 2, j * h - 2, c_re, c_im, max_iter);
}
