// Reductions across a warp.
#pragma once

#include "arithmetic.h"
#include "cooperation.h"

namespace gpulab_emulator {

template <class T, class Combine>
GPULAB_INTRINSIC T reduce_lanes(unsigned mask, T value, Combine combine) {
  if (mask == ~0U) {
    for (int apart = 16; apart > 0; apart /= 2)
      value = combine(value, __shfl_xor_sync(mask, value, apart));
    return value;
  }
  T result = __shfl_sync(mask, value, __ffs(mask) - 1);
  for (unsigned rest = mask & (mask - 1); rest != 0; rest &= rest - 1)
    result = combine(result, __shfl_sync(mask, value, __ffs(rest) - 1));
  return result;
}

}  // namespace gpulab_emulator

// NOLINTBEGIN(bugprone-macro-parentheses): types and names
#define GPULAB_WARP_REDUCTION(name, T, result)                                          \
  inline T __reduce_##name##_sync(unsigned mask, T value) {                             \
    return gpulab_emulator::reduce_lanes(mask, value, [](T a, T b) { return result; }); \
  }
// NOLINTEND(bugprone-macro-parentheses)

GPULAB_WARP_REDUCTION(add, int, a + b)
GPULAB_WARP_REDUCTION(add, unsigned, a + b)
GPULAB_WARP_REDUCTION(min, int, min(a, b))
GPULAB_WARP_REDUCTION(min, unsigned, min(a, b))
GPULAB_WARP_REDUCTION(max, int, max(a, b))
GPULAB_WARP_REDUCTION(max, unsigned, max(a, b))
GPULAB_WARP_REDUCTION(and, unsigned, (a & b))
GPULAB_WARP_REDUCTION(or, unsigned, a | b)
GPULAB_WARP_REDUCTION(xor, unsigned, a ^ b)
