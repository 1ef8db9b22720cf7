// One parallel region, and one copy of the image when it ends. A gang takes a row, and its vector
// lanes the columns.
#include "pixel.hpp"

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0F / static_cast<float>(n);
#pragma acc parallel loop gang num_gangs(n) vector_length(128) copyout(image[0 : n * n])
  for (int i = 0; i < n; ++i) {
#pragma acc loop vector
    for (int j = 0; j < n; ++j) image[i * n + j] = pixel(i, j, h, c_re, c_im, max_iter);
  }
}
