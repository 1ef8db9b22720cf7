// What gpulab-rewrite turns a kernel into. Its body becomes a lambda that holds the arguments:
//
//   void add(float* a) {
//     launch_kernel({"add"}, [&] { return [=]() mutable { a[threadIdx.x] += 1; }; });
//   }
#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "engine.h"
#include "runtime.h"

// Like any __shared__ variable it is thread-local, so each host thread that runs blocks has its
// own. Behind the most that a block may have there is as much room for a stray index.
extern "C" {
[[gnu::weak, gnu::externally_visible,
  gnu::aligned(131072)]] __thread char gpulab_dynamic_shared[2 * 227 * 1024];
}

namespace gpulab_emulator {

// A GPU gives each thread the arguments' bytes, and runs no constructor or destructor for them.
template <class Body>
[[gnu::always_inline]] inline void run_thread(const void* arguments) {
  if constexpr (std::is_trivially_copyable_v<Body>) {
    Body own = *static_cast<const Body*>(arguments);
    own();
  } else {
    alignas(Body) char own[sizeof(Body)];
    __builtin_memcpy(own, arguments, sizeof own);
    (*reinterpret_cast<Body*>(own))();
  }
}

// Flattened, since the instrumentation misses a struct that is passed to a call or returned by one.
template <class Body>
[[gnu::flatten, gnu::noipa]] void run_with_own(Body own) {
  if constexpr (is_counted) {
    // GCC unrolls before it instruments, as nvcc's counts need, only those loops that are in
    // another.
    for (bool again = true; again;) {
      own();
      asm volatile("" : "=r"(again) : "0"(false) : "memory");
    }
  } else {
    own();
  }
}

template <class Body>
[[gnu::flatten, gnu::noipa]] void run_with_bytes(const void* arguments) {
  run_thread<Body>(arguments);
}

// Reading the arguments needs no check, and would take as many as a short kernel has.
template <class Body>
[[gnu::noipa, gnu::no_sanitize_thread, gnu::no_sanitize_coverage]] void run_checked(
    const void* arguments) {
  if constexpr (std::is_trivially_copyable_v<Body>) {
    run_with_own<Body>(*static_cast<const Body*>(arguments));
  } else {
    run_with_bytes<Body>(arguments);
  }
}

// The library finds it by its name, which differs from the one above only in that word.
template <class Body>
[[gnu::flatten, gnu::used, gnu::retain]] void run_unchecked(const void* arguments) {
  for (unsigned x = threadIdx.x;;) {
    const_cast<unsigned&>(threadIdx.x) = x;
    run_thread<Body>(arguments);
    if (++x >= gpulab_row_end) return;
  }
}

// `make` returns the lambda, which is built in place here. Capturing an argument by its bytes must
// not cost it a destructor's call that nvcc would not make.
template <class Make>
[[gnu::always_inline]] inline void launch_kernel(const KernelInfo& kernel, Make make) {
  using Body = decltype(make());
  alignas(Body) char place[sizeof(Body)];
  const Body* body = ::new (static_cast<void*>(place)) Body(make());
  if constexpr (is_checked) {
    launch(kernel, run_checked<Body>, body, sizeof(Body));
  } else {
    launch(kernel, run_unchecked<Body>, body, sizeof(Body));
  }
  if constexpr (!__has_trivial_copy(Body)) body->~Body();
}

[[gnu::always_inline]] inline void leave() {
  if constexpr (is_checked) note_return();
}

// Whether a __host__ __device__ function is running as GPU code.
constexpr bool is_on_gpu() { return !__builtin_is_constant_evaluated() && is_in_kernel(); }

// Binds to the reference that an `extern __shared__` array becomes.
struct DynamicShared {
  template <class T>
  operator T&() const {
    return *reinterpret_cast<T*>(+gpulab_dynamic_shared);
  }
};

// Takes the place of an array that GPU code declares, in the checked copy.
template <class Array>
class LocalArray {
 public:
  LocalArray(const char* name, Array& declared, bool is_initialized) {
    using Element = std::remove_all_extents_t<Array>;
    const bool has_values = is_initialized || !std::is_trivially_default_constructible_v<Element>;
    begin_local_array(name, room_ + local_array_margin, sizeof(Array), sizeof(Element),
                      has_values ? (const void*)&declared : nullptr);
  }
  ~LocalArray() { end_local_array(); }

  Array& get() { return *reinterpret_cast<Array*>(room_ + local_array_margin); }

 private:
  alignas(16) alignas(Array) char room_[sizeof(Array) + 2 * local_array_margin];
};

template <class... Parameters, size_t... I>
void call_unpacked(void (*kernel)(Parameters...), [[maybe_unused]] void** arguments,
                   std::index_sequence<I...>) {
  kernel(*static_cast<std::remove_reference_t<Parameters>*>(arguments[I])...);
}

// A void* has lost the types of a kernel's parameters. So gpulab-rewrite sends a kernel through
// here wherever it is cast to one.
template <class... Parameters>
auto known_kernel(void (*kernel)(Parameters...)) {
  remember_kernel((const void*)kernel, [](const void* untyped, void** arguments) {
    call_unpacked((void (*)(Parameters...))untyped, arguments,
                  std::index_sequence_for<Parameters...>());
  });
  return kernel;
}

}  // namespace gpulab_emulator

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return cudaLaunchKernel((const void*)gpulab_emulator::known_kernel(kernel), grid, block,
                          arguments, shared_bytes, stream);
}

template <class... Parameters>
cudaError_t cudaLaunchCooperativeKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                        void** arguments, size_t shared_bytes = 0,
                                        cudaStream_t stream = nullptr) {
  return cudaLaunchCooperativeKernel((const void*)gpulab_emulator::known_kernel(kernel), grid,
                                     block, arguments, shared_bytes, stream);
}
