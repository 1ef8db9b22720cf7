// Each block has a queue of its own, so one block's copy runs while the next is computed.
#include "rows.hpp"

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
#pragma acc data create(image[0 : n * n])
  {
    for_each_block(0, n, [=](int queue, int first, int last) {
      compute_rows(image, n, first, last, c_re, c_im, max_iter, queue);
#pragma acc update self(image[first * n : (last - first) * n]) async(queue)
    });
#pragma acc wait
  }
}
