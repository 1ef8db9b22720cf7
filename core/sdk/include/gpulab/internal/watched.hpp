// In every watched module: the place where the worker leaves its Watcher.
#pragma once

#include "watcher.hpp"

namespace gpulab_detail {

inline constexpr Watcher nobody;
inline const Watcher* watcher = &nobody;

}  // namespace gpulab_detail

extern "C" __attribute__((weak, visibility("default"))) void gpulab_watch(
    const gpulab_detail::Watcher* watcher) {
  gpulab_detail::watcher = watcher;
}
