// Splits a matrix of floats into two of halves, which have 11 bits each: x = (high + low / 2048) /
// scale. A half has little range, so each row of a and column of b has a scale of its own, a power
// of 2. Values keep their precision down to 2^-28 of the largest in that row or column.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>

constexpr float low_factor = 2048;

// Padded with zeros to whole tiles, so that the product has no edges.
struct Halves {
  half *high, *low;
  float* largest;  // of each row, or of each column
  int rows, columns;
};

// The exponent of the scale that takes `largest` to just under 2^15.
__device__ inline int scale_exponent(float largest) {
  return 141 - max(__float_as_int(largest) >> 23, 14);
}

// A block takes 32 rows of 256 columns. Floats that are not negative are in the same order as their
// bits.
template <bool ByRow>
__global__ void find_largest(const float* __restrict__ x, int rows, int columns, Halves to) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned bits[32], most = 0;
#pragma unroll
  for (int r = 0; r < 32; ++r) {
    const std::ptrdiff_t row = blockIdx.y * 32 + r;
    bits[r] =
        row < rows && column < columns ? __float_as_uint(fabsf(x[row * columns + column])) : 0;
  }
#pragma unroll
  for (int r = 0; r < 32; ++r) {
    const unsigned of_warp = ByRow ? __reduce_max_sync(~0U, bits[r]) : bits[r];
    if (!ByRow || r == threadIdx.x % 32) most = max(most, of_warp);
  }
  if (most != 0)
    atomicMax(reinterpret_cast<unsigned*>(to.largest) +
                  (ByRow ? blockIdx.y * 32 + threadIdx.x % 32 : column),
              most);
}

// A thread takes two neighbours in each of 16 rows.
template <bool ByRow>
__global__ void split(const float* __restrict__ x, int rows, int columns, Halves to) {
  const int column = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (column >= to.columns) return;
  float2 pairs[16];
#pragma unroll
  for (int r = 0; r < 16; ++r) {
    const std::ptrdiff_t row = blockIdx.y * 16 + r;
    const auto scaled = [&](int at) {
      const float scale =
          __int_as_float((127 + scale_exponent(to.largest[ByRow ? row : at])) << 23);
      return row < rows && at < columns ? x[row * columns + at] * scale : 0;
    };
    pairs[r] = {scaled(column), scaled(column + 1)};
  }
#pragma unroll
  for (int r = 0; r < 16; ++r) {
    const std::ptrdiff_t at = (std::ptrdiff_t{blockIdx.y} * 16 + r) * to.columns + column;
    const half2 high = __float22half2_rn(pairs[r]);
    const float2 kept = __half22float2(high);
    *reinterpret_cast<half2*>(to.high + at) = high;
    *reinterpret_cast<half2*>(to.low + at) =
        __floats2half2_rn((pairs[r].x - kept.x) * low_factor, (pairs[r].y - kept.y) * low_factor);
  }
}

// The sides of `to` must be multiples of 32.
template <bool ByRow>
void split_into(const Halves& to, const float* x, int rows, int columns) {
  cudaMemsetAsync(to.largest, 0, (ByRow ? to.rows : to.columns) * sizeof(float));
  find_largest<ByRow><<<dim3((columns + 255) / 256, to.rows / 32), 256>>>(x, rows, columns, to);
  split<ByRow><<<dim3((to.columns + 511) / 512, to.rows / 16), 256>>>(x, rows, columns, to);
}
