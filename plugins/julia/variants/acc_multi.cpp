// Each GPU takes a band of rows, and a host thread of its own drives it.
#include <functional>

#include "rows.hpp"

void on_threads(int count, const std::function<void(int)>& work);

static void compute_band(int* image, int n, int top, int bottom, float c_re, float c_im, int max_iter) {
#pragma acc data create(image[top * n : (bottom - top) * n])
  {
    for_each_block(top, bottom, [=](int queue, int first, int last) {
      compute_rows(image, n, first, last, c_re, c_im, max_iter, queue);
#pragma acc update self(image[first * n : (last - first) * n]) async(queue)
    });
#pragma acc wait
  }
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const int gpus = acc_get_num_devices(acc_device_nvidia);
  on_threads(gpus, [=](int gpu) {
    const int top = n * gpu / gpus, bottom = n * (gpu + 1) / gpus;
    acc_set_device_num(gpu, acc_device_nvidia);
    if (top < bottom) compute_band(image, n, top, bottom, c_re, c_im, max_iter);
  });
}
