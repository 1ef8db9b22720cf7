// The rows in blocks. That gains nothing yet, but each block can now travel by itself.
#include "rows.hpp"

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const std::vector<Rows> parts =
      split_rows({0, n, n, c_re, c_im, max_iter}, gpulab_param("blocks", 4));
  const Rows* blocks = parts.data();
  const int count = static_cast<int>(parts.size());
#pragma acc data copyin(blocks[0 : count]) copyout(image[0 : n * n])
  for (int b = 0; b < count; ++b) compute_rows(&blocks[b], &image[blocks[b].first * n]);
}
