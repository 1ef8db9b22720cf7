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

static void reserve(int* image, int count) {
#pragma acc enter data create(image[0 : count])
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0f / n;
  const int count = n * n;
  reserve(image, count);
#pragma acc enter data copyin(image[0 : count])
#pragma acc parallel loop collapse(2) present(image[0 : count])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      image[i * n + j] = pixel(i * h - 2, j * h - 2, c_re, c_im, max_iter);
#pragma acc exit data copyout(image[0 : count])
#pragma acc exit data delete (image[0 : count])
}
