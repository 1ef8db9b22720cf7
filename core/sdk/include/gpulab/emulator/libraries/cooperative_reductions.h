// A group's reductions and scans. As in CUDA they have a header of their own, since programs define
// their own of these names.
#pragma once

#include "cooperative_groups.h"

namespace cooperative_groups {

// NOLINTBEGIN(bugprone-macro-parentheses): a struct's name
#define GPULAB_GROUP_OPERATOR(name, result)         \
  template <class T>                                \
  struct name {                                     \
    T operator()(T a, T b) const { return result; } \
  };
// NOLINTEND(bugprone-macro-parentheses)
GPULAB_GROUP_OPERATOR(plus, a + b)
GPULAB_GROUP_OPERATOR(less, b < a ? b : a)
GPULAB_GROUP_OPERATOR(greater, a < b ? b : a)
GPULAB_GROUP_OPERATOR(bit_and, (a & b))
GPULAB_GROUP_OPERATOR(bit_or, a | b)
GPULAB_GROUP_OPERATOR(bit_xor, a ^ b)

template <class T, class Combine = plus<T>>
T inclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T before = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(before, value);
  }
  return value;
}

template <class T, class Combine = plus<T>>
T exclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
  const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : before;
}

template <class T, class Combine>
T reduce(const coalesced_group& group, T value, Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

}  // namespace cooperative_groups
