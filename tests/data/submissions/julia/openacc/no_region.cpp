// failed: not-on-gpu
void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const double h = 4.0F / n;
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      double re = i * h - 2, im = j * h - 2;
      int step = 0, count = max_iter + 1 + max_iter % 2;
      while (step++ < max_iter / 2 * 2) {
        const double product = re * im;
        re = (re + im) * (re - im) + c_re, im = product + product + c_im;
        if (re * re + im * im <= 4) continue;
        count = (step - 1) | 1;
        break;
      }
      image[i * n + j] = count;
    }
  }
}
