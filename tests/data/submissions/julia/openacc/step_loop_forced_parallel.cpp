// failed: loop-dependence
void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0f / n;
  const int steps = max_iter / 2 * 2;
#pragma acc parallel loop gang collapse(2) copyout(image[0 : n * n])
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      float re = i * h - 2, im = j * h - 2;
      int first = steps + 1;
#pragma acc loop vector independent reduction(min : first)
      for (int s = 1; s <= steps; s++) {
        const float t = re * re - im * im + c_re;
        im = 2.0f * re * im + c_im;
        re = t;
        if (re * re + im * im > 4.0f && s < first) first = s;
      }
      image[i * n + j] = first > steps ? max_iter + 1 + max_iter % 2 : (first - 1) | 1;
    }
  }
}
