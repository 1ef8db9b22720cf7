// Each block is copied back as soon as it is done. The host waits for each step, so nothing
// overlaps yet.
#include "rows.hpp"

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const std::vector<Rows> parts =
      split_rows({0, n, n, c_re, c_im, max_iter}, gpulab_param("blocks", 4));
  const Rows* blocks = parts.data();
  const int count = static_cast<int>(parts.size());
#pragma acc data copyin(blocks[0 : count]) create(image[0 : n * n])
  for (int b = 0; b < count; ++b) {
    int* pixels = &image[blocks[b].first * n];
    compute_rows(&blocks[b], pixels);
#pragma acc update self(pixels[0 : blocks[b].count * n])
  }
}
