// Splits a matrix of floats into two of halves, which have 11 bits each: x = (high + low / 2048) /
// scale. A half has little range, so each row of a and column of b has a scale of its own, a power
// of 2. Values keep their precision down to 2^-28 of the largest in that row or column.
//
// One launch does both matrices. A block takes a band of rows or of columns and reads it twice: for
// its largest values, and then, mostly from the cache, to split it.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>
#include <gpulab/cuda_check.hpp>

constexpr float low_factor = 2048;
constexpr int split_threads = 512, band_rows = 8, band_columns = 16;

struct Floats {
  const float* at;
  int rows, columns;
};

// Padded with zeros to whole tiles, so that the product has no edges.
struct Halves {
  half *high, *low;
  int* exponents;  // of the scale of each row, or of each column
  int rows, columns;
};

struct Factors {
  Halves a, b;

  __device__ float unscaled(float sum, int row, int column) const {
    return scalbnf(sum, -__ldg(&a.exponents[row]) - __ldg(&b.exponents[column]));
  }
};

// A thread takes eight neighbours in a row, which make 16 bytes of halves.
struct alignas(16) Eight {
  float at[8];
};

__device__ inline Eight load_eight(const Floats& x, int row, int column) {
  Eight eight = {};
  if (row >= x.rows) return eight;
  const float* from = x.at + std::ptrdiff_t{row} * x.columns + column;
  if (x.columns % 4 == 0 && column + 8 <= x.columns) return *reinterpret_cast<const Eight*>(from);
  for (int e = 0; e < 8; ++e) {
    if (column + e < x.columns) eight.at[e] = from[e];
  }
  return eight;
}

__device__ inline void store_halves(const Eight& scaled, const Halves& to, std::ptrdiff_t place) {
  alignas(16) half2 high[4], low[4];
  for (int pair = 0; pair < 4; ++pair) {
    const float x = scaled.at[2 * pair], y = scaled.at[2 * pair + 1];
    high[pair] = __floats2half2_rn(x, y);
    const float2 kept = __half22float2(high[pair]);
    low[pair] = __floats2half2_rn((x - kept.x) * low_factor, (y - kept.y) * low_factor);
  }
  *reinterpret_cast<uint4*>(to.high + place) = *reinterpret_cast<uint4*>(high);
  *reinterpret_cast<uint4*>(to.low + place) = *reinterpret_cast<uint4*>(low);
}

// Floats that are not negative are in the same order as their bits, so `largest` is kept as those.
// The scale takes it to just under 2^15: the bits hold the exponent plus 127, and 141 is 127 + 14.
// For a tiny one the scale stops at 2^127, the most that a float holds.
__device__ inline int scale_exponent(int largest) { return 141 - max(largest >> 23, 14); }
__device__ inline float scale_for(int largest) {
  return __int_as_float((127 + scale_exponent(largest)) << 23);
}

// In both kinds of band, eight neighbouring lanes lie in eight rows.
template <class Layout>
__device__ void split_rows(const Floats& x, const Halves& to, int band, int* largest) {
  const int own = threadIdx.x % band_rows, row = band * band_rows + own;
  const int first = threadIdx.x / band_rows * 8, apart = split_threads / band_rows * 8;
  float most = 0;
#pragma unroll 4
  for (int column = first; column < to.columns; column += apart) {
    for (const float value : load_eight(x, row, column).at) most = fmaxf(most, fabsf(value));
  }
  for (int lanes = 8; lanes < 32; lanes *= 2) most = fmaxf(most, __shfl_xor_sync(~0U, most, lanes));
  if (threadIdx.x % 32 < 8) atomicMax(&largest[own], __float_as_int(most));
  __syncthreads();
  if (first == 0) to.exponents[row] = scale_exponent(largest[own]);
  const float scale = scale_for(largest[own]);
#pragma unroll 4
  for (int column = first; column < to.columns; column += apart) {
    Eight eight = load_eight(x, row, column);
    for (float& value : eight.at) value *= scale;
    store_halves(eight, to, Layout::in_a(to, row, column));
  }
}

template <class Layout>
__device__ void split_columns(const Floats& x, const Halves& to, int band, int* largest) {
  const int own = threadIdx.x % band_columns / 8 * 8, column = band * band_columns + own;
  const int first = threadIdx.x / band_columns * 8 + threadIdx.x % 8;
  const int apart = split_threads / band_columns * 8;
  Eight most = {};
#pragma unroll 4
  for (int row = first; row < to.rows; row += apart) {
    const Eight eight = load_eight(x, row, column);
    for (int e = 0; e < 8; ++e) most.at[e] = fmaxf(most.at[e], fabsf(eight.at[e]));
  }
  for (int e = 0; e < 8; ++e) {
    for (int lanes = 1; lanes < 8; lanes *= 2)
      most.at[e] = fmaxf(most.at[e], __shfl_xor_sync(~0U, most.at[e], lanes));
    if (threadIdx.x % 8 == 0) atomicMax(&largest[own + e], __float_as_int(most.at[e]));
  }
  __syncthreads();
  if (first < 8) to.exponents[column + first] = scale_exponent(largest[own + first]);
  Eight scales;
  for (int e = 0; e < 8; ++e) scales.at[e] = scale_for(largest[own + e]);
#pragma unroll 4
  for (int row = first; row < to.rows; row += apart) {
    Eight eight = load_eight(x, row, column);
    for (int e = 0; e < 8; ++e) eight.at[e] *= scales.at[e];
    store_halves(eight, to, Layout::in_b(to, row, column));
  }
}

// The bands of b come first, since they take longer.
template <class Layout>
__global__ void __launch_bounds__(split_threads) split(Floats a, Floats b, Factors to) {
  __shared__ int largest[band_columns];
  if (threadIdx.x < band_columns) largest[threadIdx.x] = 0;
  __syncthreads();
  const int band = blockIdx.x, bands_of_b = to.b.columns / band_columns;
  if (band < bands_of_b) {
    split_columns<Layout>(b, to.b, band, largest);
  } else {
    split_rows<Layout>(a, to.a, band - bands_of_b, largest);
  }
}

// Room for one matrix's halves. It is kept, since allocating takes longer than the product.
struct Room {
  char* data = nullptr;
  std::size_t bytes = 0;

  Halves take(int down, int across) {
    const std::size_t count = std::size_t(down) * across;
    const std::size_t needed = 2 * count * sizeof(half) + (down + across) * sizeof(int);
    if (needed > bytes) {
      CUDA_CHECK(cudaFree(data));
      CUDA_CHECK(cudaMalloc(&data, bytes = needed));
    }
    half* high = reinterpret_cast<half*>(data);
    return {high, high + count, reinterpret_cast<int*>(high + 2 * count), down, across};
  }
};

// For tiles of `side` by `depth`. Layout says where in a and in b eight neighbours go.
template <class Layout>
Factors split_factors(const Floats& a, const Floats& b, int side, int depth) {
  static Room for_a, for_b;
  const auto round_up = [](int size, int unit) { return (size + unit - 1) / unit * unit; };
  const Factors to{for_a.take(round_up(a.rows, side), round_up(a.columns, depth)),
                   for_b.take(round_up(b.rows, depth), round_up(b.columns, side))};
  split<Layout><<<to.a.rows / band_rows + to.b.columns / band_columns, split_threads>>>(a, b, to);
  return to;
}
