// passed: compiler-warning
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

struct OnDevice {
  int* p;
  int count;
  OnDevice(int* q, int c) : p(q), count(c) {
#pragma acc enter data create(q[0 : c])
  }
  ~OnDevice() {
    int* q = p;
    const int c = count;
#pragma acc exit data copyout(q[0 : c]) finalize
  }
};

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0f / n;
  OnDevice guard(image, n * n);
#pragma acc parallel loop gang vector present(image[0 : n * n])
  for (int p = 0; p < n * n; p++)
    image[p] = pixel(p / n * h - 2, p % n * h - 2, c_re, c_im, max_iter);
}
