// In an OpenACC module that is being checked: compute regions can be left out.
#pragma once

#include "watched.hpp"

// GCC calls the function with as many arguments as the region needs, and they are all passed on.
#define GPULAB_WRAP(name, most_argument_bytes)                        \
  extern "C" void __real_##name(...);                                 \
  extern "C" __attribute__((weak)) void __wrap_##name(...) {          \
    void* arguments = __builtin_apply_args();                         \
    if (!gpulab_detail::watcher->suppresses_launches)                 \
      __builtin_apply(__real_##name, arguments, most_argument_bytes); \
  }

GPULAB_WRAP(GOACC_parallel_keyed, 256)
