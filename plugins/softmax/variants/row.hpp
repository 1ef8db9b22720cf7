// One row. Taking its maximum from every value changes no quotient, and keeps each exponential
// within 1. Half is only for storing: all arithmetic is in float.
#pragma once

#include <gpulab/cuda_types.h>

#include <algorithm>
#include <cmath>

inline void softmax_of_row(const __half* x, __half* y, int columns) {
  float largest = -INFINITY, sum = 0;
  for (int j = 0; j < columns; ++j) largest = std::max(largest, __half2float(x[j]));
  for (int j = 0; j < columns; ++j) sum += std::exp(__half2float(x[j]) - largest);
  for (int j = 0; j < columns; ++j)
    y[j] = __float2half(std::exp(__half2float(x[j]) - largest) / sum);
}
