// The OpenACC kernel of the rungs that work in blocks; they differ in how the image gets back.
#pragma once

#include <openacc.h>

#include <vector>

#include "pixel.hpp"

// A block of rows. The kernel reads all this from the device: for a plain number GCC allocates GPU
// memory at each launch and frees it after, and freeing waits for every queue.
struct Rows {
  int first, count, n;
  float c_re, c_im;
  int max_iter;
};

// The blocks that are not empty.
inline std::vector<Rows> split_rows(Rows all, int blocks) {
  std::vector<Rows> parts;
  for (int block = 0; block < blocks; ++block) {
    const int begin = all.count * block / blocks, end = all.count * (block + 1) / blocks;
    if (begin < end)
      parts.push_back({all.first + begin, end - begin, all.n, all.c_re, all.c_im, all.max_iter});
  }
  return parts;
}

// `rows` and their `pixels` must be on the device. A gang takes a row, and its vector lanes the
// columns.
inline void compute_rows(const Rows* rows, int* pixels,
                         [[maybe_unused]] int queue = acc_async_sync) {
#pragma acc parallel loop gang num_gangs(rows->count) vector_length(128) \
    present(rows[0 : 1], pixels[0 : rows -> count * rows->n]) async(queue)
  for (int i = 0; i < rows->count; ++i) {
    const int row = rows->first + i, n = rows->n, max_iter = rows->max_iter;
    const float h = 4.0F / static_cast<float>(n), c_re = rows->c_re, c_im = rows->c_im;
#pragma acc loop vector
    for (int j = 0; j < n; ++j) pixels[i * n + j] = pixel(row, j, h, c_re, c_im, max_iter);
  }
}
