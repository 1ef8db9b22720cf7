// Each GPU takes a band of rows, and a host thread of its own drives it.
#include <functional>

#include "rows.hpp"

void on_threads(int count, const std::function<void(int)>& work);

static void compute_band(int* image, const Rows& band) {
  const std::vector<Rows> parts = split_rows(band, gpulab_param("blocks", 4));
  const Rows* blocks = parts.data();
  const int count = static_cast<int>(parts.size()), n = band.n;
#pragma acc data copyin(blocks[0 : count]) create(image[band.first * n : band.count * n])
  {
    for (int b = 0; b < count; ++b) {
      int* pixels = &image[blocks[b].first * n];
      compute_rows(&blocks[b], pixels, b);
#pragma acc update self(pixels[0 : blocks[b].count * n]) async(b)
    }
#pragma acc wait
  }
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const std::vector<Rows> bands =
      split_rows({0, n, n, c_re, c_im, max_iter}, acc_get_num_devices(acc_device_nvidia));
  on_threads(static_cast<int>(bands.size()), [&](int gpu) {
    acc_set_device_num(gpu, acc_device_nvidia);
    compute_band(image, bands[gpu]);
  });
}
