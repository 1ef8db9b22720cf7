// A pixel in each lane of a vector. The lanes cannot stop one by one, so a mask says which still
// count, and the loop ends when none does. Several vectors go together, since each step must wait
// for the one before.
#include <algorithm>
#include <cstdint>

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

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr int lanes = hn::MaxLanes(floats), together = 4, group = together * lanes;

// The counts of `group` neighbours in a row.
HWY_INLINE void count_group(int* counts, float row_re, int left, float h, float c_re, float c_im,
                            int max_iter) {
  hn::Vec<decltype(floats)> re[together], im[together];
  hn::Vec<decltype(ints)> pairs[together];
  for (int v = 0; v < together; ++v) {
    re[v] = hn::Set(floats, row_re);
    const auto columns =
        hn::ConvertTo(floats, hn::Add(hn::Iota(ints, 0), hn::Set(ints, left + v * lanes)));
    im[v] = hn::MulSub(columns, hn::Set(floats, h), hn::Set(floats, 2));
    pairs[v] = hn::Zero(ints);
  }
  // With |c| at most 2 an escaped z never returns. So one test serves a pair of steps, and no lane
  // needs freezing.
  for (int pair = 0; pair < max_iter / 2; ++pair) {
    auto any = hn::FirstN(floats, 0);
    for (int v = 0; v < together; ++v) {
      for (int step = 0; step < 2; ++step) {
        const auto next_re =
            hn::MulAdd(re[v], re[v], hn::NegMulAdd(im[v], im[v], hn::Set(floats, c_re)));
        im[v] = hn::MulAdd(hn::Add(re[v], re[v]), im[v], hn::Set(floats, c_im));
        re[v] = next_re;
      }
      const auto inside =
          hn::Le(hn::MulAdd(re[v], re[v], hn::Mul(im[v], im[v])), hn::Set(floats, 4));
      pairs[v] =
          hn::Sub(pairs[v], hn::VecFromMask(ints, hn::RebindMask(ints, inside)));  // true is -1
      any = hn::Or(any, inside);
    }
    if (hn::AllFalse(floats, any)) break;
  }
  for (int v = 0; v < together; ++v) {
    const auto escaped = hn::Add(hn::Add(pairs[v], pairs[v]), hn::Set(ints, 1));
    const auto never = hn::Set(ints, max_iter + 1 + max_iter % 2);
    hn::StoreU(hn::IfThenElse(hn::Eq(pairs[v], hn::Set(ints, max_iter / 2)), never, escaped), ints,
               counts + v * lanes);
  }
}

void count_row(int* row, int i, int n, float c_re, float c_im, int max_iter) {
  const float h = 4.0F / static_cast<float>(n), re = static_cast<float>(i) * h - 2;
  int edge[group];
  for (int left = 0; left < n; left += group)
    count_group(left + group <= n ? row + left : edge, re, left, h, c_re, c_im, max_iter);
  std::copy_n(edge, n % group, row + n / group * group);
}

}  // namespace simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "pixel.hpp"

namespace simd {
HWY_EXPORT(count_row);
auto best_count_row() { return HWY_DYNAMIC_DISPATCH(count_row); }
}  // namespace simd

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const bool can_return = c_re * c_re + c_im * c_im > 3.9F;
#pragma omp parallel for schedule(dynamic, 8)
  for (int i = 0; i < n; ++i) {
    if (!can_return) simd::best_count_row()(image + i * n, i, n, c_re, c_im, max_iter);
    for (int j = 0; can_return && j < n; ++j)
      image[i * n + j] = pixel(i, j, 4.0F / static_cast<float>(n), c_re, c_im, max_iter);
  }
}
#endif
