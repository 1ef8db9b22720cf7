// Each block is copied back as soon as it is done. The host waits for each step, so nothing overlaps yet.
#include "rows.hpp"

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
#pragma acc data create(image[0 : n * n])
  for_each_block(0, n, [=](int, int first, int last) {
    compute_rows(image, n, first, last, c_re, c_im, max_iter);
#pragma acc update self(image[first * n : (last - first) * n])
  });
}
