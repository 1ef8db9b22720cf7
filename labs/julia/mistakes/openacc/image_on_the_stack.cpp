#pragma acc routine seq
static int escape(float re, float im, float c_re, float c_im, int max_iter) {
  for (int step = 1; step <= max_iter / 2 * 2; ++step) {
    float next = re * re - im * im + c_re;
    im = 2 * re * im + c_im;
    re = next;
    if (re * re + im * im > 4.0f) return step % 2 ? step : step - 1;
  }
  return max_iter + 1 + max_iter % 2;
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0f / n;
  volatile double scratch[2048][1024];
  for (int i = 0; i < 2048; ++i) scratch[i][0] = i;
#pragma acc parallel loop gang copyout(image[0 : n * n])
  for (int i = 0; i < n; ++i) {
#pragma acc loop vector
    for (int j = 0; j < n; ++j)
      image[i * n + j] = escape(i * h - 2, j * h - 2, c_re, c_im, max_iter);
  }
}
