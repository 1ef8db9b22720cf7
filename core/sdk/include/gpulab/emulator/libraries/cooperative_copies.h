// A group's asynchronous copies. As in CUDA they have a header of their own, since programs define
// their own of these names.
#pragma once

#include "cooperative_groups.h"

namespace cooperative_groups {

namespace detail {

// Each thread takes a share of whole words.
template <class Group, class Copy>
void share_out_copy(const Group& group, void* to, const void* from, size_t bytes, Copy copy) {
  const size_t share = (bytes + 16 * group.size() - 1) / (16 * group.size()) * 16,
               first = share * group.thread_rank();
  if (first < bytes)
    copy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first,
         bytes - first < share ? bytes - first : share);
}

}  // namespace detail

template <class Group, class T>
void memcpy_async(const Group& group, T* to, const T* from, size_t bytes) {
  detail::share_out_copy(group, to, from, bytes, gpulab_emulator::copy_async);
  gpulab_emulator::commit_copies();
}

template <class Group, class T>
void memcpy_async(const Group& group, T* to, size_t room, const T* from, size_t count) {
  memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}

template <unsigned BatchesLeft, class Group>
void wait_prior(const Group& group) {
  gpulab_emulator::await_copies(BatchesLeft);
  group.sync();
}

template <class Group>
void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace cooperative_groups
