// passed: requirement-unmet
#pragma acc routine seq
static int pixel(float re, float im, float a, float b, int max_iter) {
  for (int s = 1; s <= max_iter / 2 * 2; s++) {
    float r = re * re - im * im + a;
    im = 2 * re * im + b;
    re = r;
    if (re * re + im * im > 4) return s % 2 ? s : s - 1;
  }
  return max_iter + 1 + max_iter % 2;
}
void julia(int* image, int n, float a, float b, int max_iter) {
  float h = 4.0f / n;
#pragma acc parallel loop gang vector collapse(2) num_gangs(2) vector_length(32) \
    copyout(image[0 : n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) image[i * n + j] = pixel(i * h - 2, j * h - 2, a, b, max_iter);
}
