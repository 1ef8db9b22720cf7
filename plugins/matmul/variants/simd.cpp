// The same blocks, fitted to the widest vectors that this CPU has, with their fused multiply-add.
// Those are so quick that a and b must be packed in the order in which they are read.
#include <hwy/aligned_allocator.h>
#include <omp.h>

#include <algorithm>
#include <cstddef>

// Highway 1.0 stops with an error if -march=native allows this set, unless it is asked for.
#ifdef __AVX512VBMI2__
#define HWY_WANT_AVX3_DL
#endif

// Highway includes this file once for each instruction set, and the best one is picked at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Size = std::ptrdiff_t;

constexpr hn::CappedTag<float, 16> floats;
constexpr Size lanes = hn::MaxLanes(floats);
// The block in registers takes 24 of AVX-512's 32, or 12 of 16.
constexpr Size rows = 6, vectors = lanes == 16 ? 4 : 2, columns = vectors * lanes;
// A strip of a, this deep, stays in L1. A panel of b, this deep and wide, stays in L2.
constexpr Size most_depth = lanes == 16 ? 512 : 256, most_width = lanes == 16 ? 256 : 512,
               most_height = 144;

// Sets or adds to a block of c, of which `height` rows and `width` columns exist.
void multiply_block(const float* a, const float* b, Size depth, float* c, Size n, Size height,
                    Size width, bool adds) {
  hn::Vec<decltype(floats)> sums[rows][vectors];
#pragma GCC unroll 24
  for (Size at = 0; at < rows * vectors; ++at) {
    sums[at / vectors][at % vectors] = hn::Zero(floats);
    __builtin_prefetch(c + at / vectors * n + at % vectors * lanes);
  }
#pragma GCC unroll 4
  for (Size l = 0; l < depth; ++l, a += rows, b += columns) {
    for (Size line = 0; line < columns; line += 16) __builtin_prefetch(b + 8 * columns + line);
#pragma GCC unroll 24
    for (Size at = 0; at < rows * vectors; ++at) {
      auto& sum = sums[at / vectors][at % vectors];
      sum = hn::MulAdd(hn::Set(floats, a[at / vectors]), hn::Load(floats, b + at % vectors * lanes),
                       sum);
    }
  }
  const bool whole = height == rows && width == columns;
  float edge[rows * columns];
#pragma GCC unroll 24
  for (Size at = 0; at < rows * vectors; ++at) {
    float* to = whole ? c + at / vectors * n + at % vectors * lanes : edge + at * lanes;
    const auto sum = sums[at / vectors][at % vectors];
    hn::StoreU(whole && adds ? hn::Add(sum, hn::LoadU(floats, to)) : sum, floats, to);
  }
  for (Size i = 0; !whole && i < height; ++i) {
    for (Size j = 0; j < width; ++j)
      c[i * n + j] = edge[i * columns + j] + (adds ? c[i * n + j] : 0);
  }
}

// Strips of `rows` rows, each stored column by column. Past the edge the last row is repeated.
void pack_a(const float* a, Size m, Size k, Size top, Size from, Size depth, float* to) {
  const float* starts[rows];
  for (Size i = 0; i < rows; ++i) starts[i] = a + std::min(top + i, m - 1) * k + from;
  for (Size l = 0; l < depth; ++l) {
#pragma GCC unroll 12
    for (const float* start : starts) *to++ = start[l];
  }
}

// Strips of `columns` columns, each stored row by row. This puts one row in all of them.
void pack_b(const float* row, Size n, Size depth, float* to) {
  for (Size left = 0; left < n; left += columns, to += depth * columns) {
    if (left + columns > n) std::fill(std::copy(row + left, row + n, to), to + columns, 0.0F);
    for (Size v = 0; left + columns <= n && v < columns; v += lanes)
      hn::Store(hn::LoadU(floats, row + left + v), floats, to + v);
  }
}

// Kept between calls, since new pages cost more than packing does.
float* room_for(Size count) {
  static hwy::AlignedFreeUniquePtr<float[]> room;
  static Size size = 0;
  if (count > size) room = hwy::AllocateAligned<float>(size = count);
  return room.get();
}

void product(const float* a, const float* b, float* c, Size m, Size n, Size k) {
  gpulab_note("vectors", hwy::TargetName(HWY_TARGET));
  const auto parts = [](Size whole, Size part) { return (whole + part - 1) / part; };
  const Size tall = parts(m, rows) * rows, wide = parts(n, columns) * columns,
             step = parts(k, parts(k, most_depth));
  float *packed_b = room_for((tall + wide) * k), *packed_a = packed_b + wide * k;
  // Enough tiles of c that a slow core holds up no other.
  const Size across = parts(n, most_width), wanted = parts(4 * omp_get_max_threads(), across);
  const Size height = std::min(most_height, parts(parts(m, wanted), rows) * rows);
#pragma omp parallel
  {
#pragma omp for nowait schedule(dynamic, 16)
    for (Size l = 0; l < k; ++l) {
      const Size from = l / step * step;
      pack_b(b + l * n, n, std::min(step, k - from), packed_b + from * wide + (l - from) * columns);
    }
#pragma omp for schedule(dynamic)
    for (Size top = 0; top < m; top += rows) {
      for (Size from = 0; from < k; from += step) {
        const Size depth = std::min(step, k - from);
        pack_a(a, m, k, top, from, depth, packed_a + from * tall + top * depth);
      }
    }
#pragma omp for collapse(2) schedule(dynamic)
    for (Size left = 0; left < n; left += most_width) {
      for (Size top = 0; top < m; top += height) {
        for (Size from = 0; from < k; from += step) {
          const Size depth = std::min(step, k - from);
          for (Size i = top; i < std::min(top + height, m); i += rows) {
            for (Size j = left; j < std::min(left + most_width, n); j += columns) {
              multiply_block(packed_a + from * tall + i * depth, packed_b + from * wide + j * depth,
                             depth, c + i * n + j, n, std::min(rows, m - i),
                             std::min(columns, n - j), from > 0);
            }
          }
        }
      }
    }
  }
}

}  // namespace simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace simd {
HWY_EXPORT(product);
void dispatch(const float* a, const float* b, float* c, int m, int n, int k) {
  HWY_DYNAMIC_DISPATCH(product)(a, b, c, m, n, k);
}
}  // namespace simd

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  simd::dispatch(a, b, c, m, n, k);
}
#endif
