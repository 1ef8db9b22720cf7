// One parallel region, and one copy of the image when it ends.
#include "rows.hpp"

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
#pragma acc data copyout(image[0 : n * n])
  compute_rows(image, n, 0, n, c_re, c_im, max_iter);
}
