// Rows through the middle take far longer than those at the edge, so cores take new rows as they
// finish.
#include "pixel.hpp"

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0F / static_cast<float>(n);
#pragma omp parallel for schedule(dynamic, 4)
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) image[i * n + j] = pixel(i, j, h, c_re, c_im, max_iter);
  }
}
