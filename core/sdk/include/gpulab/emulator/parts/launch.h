// What gpulab-rewrite turns a launch into: kernel<<<shape>>>(arguments) becomes prepare(find, call,
// shape)(arguments).
#pragma once

#include <type_traits>
#include <utility>

#include "engine.h"

namespace gpulab_emulator {

template <class Call, class... Arguments>
cudaError_t launch_with(const Shape& shape, const Call& call, Arguments&... arguments) {
  const auto thread = [&] { call(arguments...); };
  return launch(
      shape, [](const void* context) { (*static_cast<decltype(&thread)>(context))(); }, &thread);
}

// For a kernel that only its arguments can pick out: a template, or one of several overloads.
template <class Call>
struct LaunchByName {
  Shape shape;
  Call call;

  template <class... Arguments>
    requires std::is_invocable_v<Call, Arguments&...>
  void operator()(Arguments&&... arguments) const {
    launch_with(shape, call, arguments...);
  }
};

// For a kernel whose parameters are known, so that 0 may stand for a pointer and braces for a
// struct.
template <class Call, class... Parameters>
struct LaunchByPointer {
  Shape shape;
  Call call;
  void (*kernel)(Parameters...);

  void operator()(Parameters... arguments) const { launch_with(shape, kernel, arguments...); }

  // A pointer knows no default arguments.
  template <class... Arguments>
    requires(!std::is_invocable_v<void (*)(Parameters...), Arguments...> &&
             std::is_invocable_v<Call, Arguments&...>)
  void operator()(Arguments&&... arguments) const {
    launch_with(shape, call, arguments...);
  }
};

template <class Call, class... Parameters>
LaunchByPointer<Call, Parameters...> by_pointer(LaunchByName<Call> named,
                                                void (*kernel)(Parameters...)) {
  return {named.shape, named.call, kernel};
}

template <class Find, class Call>
auto prepare(Find find, Call call, dim3 grid, dim3 block, size_t shared_bytes = 0,
             cudaStream_t stream = nullptr) {
  const LaunchByName<Call> named{{grid, block, shared_bytes, stream}, call};
  if constexpr (std::is_invocable_v<Find, LaunchByName<Call>>) {
    return find(named);
  } else {
    return named;
  }
}

// Binds to the reference that an `extern __shared__` array becomes.
struct DynamicShared {
  template <class T>
  operator T&() const {
    return *reinterpret_cast<T*>(+gpulab_dynamic_shared);
  }
};

}  // namespace gpulab_emulator

// Without the kernel's type its arguments cannot be passed on.
inline cudaError_t cudaLaunchKernel(const void*, dim3, dim3, void**, size_t = 0,
                                    cudaStream_t = nullptr) {
  gpulab_emulator::lacks("cudaLaunchKernel with the kernel cast to void*");
}

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return [&]<size_t... I>(std::index_sequence<I...>) {
    return gpulab_emulator::launch_with({grid, block, shared_bytes, stream}, kernel,
                                        *static_cast<Parameters*>(arguments[I])...);
  }(std::index_sequence_for<Parameters...>());
}
