// Several halves that are loaded or stored at once. They must start on a multiple of their size, so
// eight will do only if a row is a whole number of eights.
#pragma once

#include <cuda_fp16.h>

template <int width>
struct alignas(width * sizeof(__half)) Halves {
  __half at[width];
};
