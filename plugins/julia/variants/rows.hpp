// The OpenACC kernel that the whole ladder shares; the rungs differ in how the image gets back.
#pragma once

#include <openacc.h>

#include "pixel.hpp"

// Rows [first, last) of an image that is already on the device. A gang takes a row and its vector lanes the columns.
inline void compute_rows(int* image, int n, int first, int last, float c_re, float c_im, int max_iter,
                         int queue = acc_async_sync) {
  const float h = 4.0F / static_cast<float>(n);
#pragma acc parallel loop gang num_gangs(last - first) vector_length(128) present(image[first * n : (last - first) * n]) \
    async(queue)
  for (int i = first; i < last; ++i) {
#pragma acc loop vector
    for (int j = 0; j < n; ++j) image[i * n + j] = pixel(i, j, h, c_re, c_im, max_iter);
  }
}

// Calls work(block, first, last) for each block of rows that is not empty.
template <class Work>
void for_each_block(int first_row, int last_row, Work work) {
  const int blocks = gpulab_param("blocks", 4), rows = last_row - first_row;
  for (int block = 0; block < blocks; ++block) {
    const int first = first_row + rows * block / blocks, last = first_row + rows * (block + 1) / blocks;
    if (first < last) work(block, first, last);
  }
}
