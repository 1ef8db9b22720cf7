// The rows in blocks. That gains nothing yet, but each block can now travel by itself.
#include "rows.hpp"

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
#pragma acc data copyout(image[0 : n * n])
  for_each_block(0, n, [=](int, int first, int last) { compute_rows(image, n, first, last, c_re, c_im, max_iter); });
}
