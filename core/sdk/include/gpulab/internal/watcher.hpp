// How a module that is being checked on a GPU tells the worker what it does.
#pragma once

#include <cstddef>

namespace gpulab_detail {

struct WatchedLaunch {
  unsigned grid[3], block[3];
  std::size_t shared_bytes;
  int device;
};

// Until the worker fills it in, as in a global's constructor, nothing is told.
struct Watcher {
  // A result that is right with no launch did not come from the GPU.
  bool suppresses_launches = false;
  void (*launch)(const WatchedLaunch& launch) = [](const WatchedLaunch&) {};
  // These two take the error's name and its text.
  void (*refused_launch)(const char*, const char*) = [](const char*, const char*) {};
  void (*failed_call)(const char* call, const char*, const char*) = [](const char*, const char*,
                                                                       const char*) {};
  void (*error_query)() = [] {};
  void (*copy)(std::size_t bytes, bool to_gpu, bool from_gpu) = [](std::size_t, bool, bool) {};
  void (*fill)(int value) = [](int) {};
  void (*overrun)(std::size_t allocation_bytes, std::size_t changed_bytes,
                  bool past_end) = [](std::size_t, std::size_t, bool) {};
};

}  // namespace gpulab_detail
