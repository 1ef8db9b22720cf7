// In a CUDA module that is being checked on a GPU. Its launches and errors are told to the runner,
// and its own allocations get poison and guard zones. The linker sends each call that is named in a
// GPULAB_WRAP here.
#pragma once

#include <cuda_runtime.h>
#include <dlfcn.h>
#include <pthread.h>

#include "poison.hpp"
#include "watched.hpp"

#define GPULAB_WRAP(name, Result, parameters) \
  extern "C" Result __real_##name parameters; \
  extern "C" Result __wrap_##name parameters

// NOLINTBEGIN(bugprone-macro-parentheses): lists of parameters and of arguments
#define GPULAB_WRAP_FOR_ERRORS(name, parameters, arguments)     \
  GPULAB_WRAP(name, cudaError_t, parameters) {                  \
    return gpulab_detail::told(#name, __real_##name arguments); \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" cudaError_t __real_cudaMemcpy(void*, const void*, size_t, cudaMemcpyKind);
extern "C" cudaError_t __real_cudaStreamSynchronize(cudaStream_t);

namespace gpulab_detail {

inline cudaError_t told(const char* call, cudaError_t error) {
  if (error != cudaSuccess)
    watcher->failed_call(call, cudaGetErrorName(error), cudaGetErrorString(error));
  return error;
}

inline cudaError_t told_of_launch(cudaError_t error) {
  if (error != cudaSuccess)
    watcher->refused_launch(cudaGetErrorName(error), cudaGetErrorString(error));
  return error;
}

inline void tell_of_shape(dim3 grid, dim3 block, size_t shared_bytes) {
  int device = 0;
  cudaGetDevice(&device);
  watcher->launch({{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes, device});
}

// cudaMemcpyDefault may be a copy back, and counts as one.
inline void tell_of_copy(size_t bytes, cudaMemcpyKind kind) {
  const bool within = kind == cudaMemcpyDeviceToDevice;
  watcher->copy(bytes, within || kind == cudaMemcpyHostToDevice, kind != cudaMemcpyHostToDevice);
}

constexpr size_t guard_bytes = 8192, most_guarded = 256, most_poisoned = 1 << 28;

struct Guarded {
  char* data;
  size_t bytes;
  int device;
};

inline Guarded guarded[most_guarded];
inline pthread_mutex_t guarded_mutex = PTHREAD_MUTEX_INITIALIZER;

// Each allocation's differs, so that a stray copy from one guard zone to another shows.
inline std::uint32_t guard_word(const Guarded& slot) {
  return poison - 0x101 * static_cast<std::uint32_t>(&slot - guarded + 1);
}

// The runtime fills only with bytes, and a kernel of ours would pass for the student's in the
// trace.
inline void fill_words(char* start, std::uint32_t word, size_t bytes) {
  using Fill = int (*)(char*, unsigned, size_t);
  static const auto fill =
      reinterpret_cast<Fill>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemsetD32_v2"));
  fill(start, word, bytes / 4);
}

inline size_t whole_words(size_t bytes) { return (bytes + 3) / 4 * 4; }

inline void check_guards(const Guarded& slot) {
  for (const bool after : {true, false}) {
    std::uint32_t words[guard_bytes / 4];
    const char* zone = after ? slot.data + whole_words(slot.bytes) : slot.data - guard_bytes;
    if (__real_cudaMemcpy(words, zone, guard_bytes, cudaMemcpyDeviceToHost) != cudaSuccess) return;
    size_t changed = 0;
    for (const std::uint32_t word : words) changed += word != guard_word(slot) ? 4 : 0;
    if (changed > 0) watcher->overrun(slot.bytes, changed, after);
  }
}

template <class Visit>
void each_slot(Visit visit) {
  pthread_mutex_lock(&guarded_mutex);
  for (Guarded& slot : guarded) visit(slot);
  pthread_mutex_unlock(&guarded_mutex);
}

}  // namespace gpulab_detail

extern "C" __attribute__((visibility("default"))) void gpulab_after_call() {
  gpulab_detail::each_slot([](const gpulab_detail::Guarded& slot) {
    if (slot.data) gpulab_detail::check_guards(slot);
  });
}

GPULAB_WRAP(cudaMalloc, cudaError_t, (void** pointer, size_t bytes)) {
  using namespace gpulab_detail;
  bool done = false;
  each_slot([&](Guarded& slot) {
    void* whole = nullptr;
    if (done || slot.data || !pointer || bytes - 1 >= most_poisoned ||
        __real_cudaMalloc(&whole, whole_words(bytes) + 2 * guard_bytes) != cudaSuccess)
      return;
    slot = {static_cast<char*>(whole) + guard_bytes, bytes, 0};
    cudaGetDevice(&slot.device);
    fill_words(slot.data - guard_bytes, guard_word(slot), whole_words(bytes) + 2 * guard_bytes);
    fill_words(slot.data, poison, whole_words(bytes));
    __real_cudaStreamSynchronize(nullptr);
    *pointer = slot.data;
    done = true;
  });
  return done ? cudaSuccess : told("cudaMalloc", __real_cudaMalloc(pointer, bytes));
}

GPULAB_WRAP(cudaFree, cudaError_t, (void* pointer)) {
  gpulab_detail::each_slot([&](gpulab_detail::Guarded& slot) {
    if (!pointer || slot.data != pointer) return;
    gpulab_detail::check_guards(slot);
    pointer = slot.data - gpulab_detail::guard_bytes;
    slot.data = nullptr;
  });
  return gpulab_detail::told("cudaFree", __real_cudaFree(pointer));
}

GPULAB_WRAP(cudaFreeAsync, cudaError_t, (void* pointer, cudaStream_t stream)) {
  gpulab_detail::each_slot([&](gpulab_detail::Guarded& slot) {
    if (!pointer || slot.data != pointer) return;
    pointer = slot.data - gpulab_detail::guard_bytes;
    slot.data = nullptr;
  });
  return gpulab_detail::told("cudaFreeAsync", __real_cudaFreeAsync(pointer, stream));
}

GPULAB_WRAP(cudaDeviceReset, cudaError_t, ()) {
  int device = 0;
  cudaGetDevice(&device);
  gpulab_after_call();
  gpulab_detail::each_slot([&](gpulab_detail::Guarded& slot) {
    slot.data = slot.device == device ? nullptr : slot.data;
  });
  return __real_cudaDeviceReset();
}

// What <<< >>> turns into. The launch is left out if this returns other than 0.
GPULAB_WRAP(__cudaPushCallConfiguration, unsigned,
            (dim3 grid, dim3 block, size_t shared, cudaStream_t stream)) {
  gpulab_detail::tell_of_shape(grid, block, shared);
  return gpulab_detail::watcher->suppresses_launches
             ? 1
             : __real___cudaPushCallConfiguration(grid, block, shared, stream);
}

#if CUDART_VERSION >= 13000
GPULAB_WRAP(__cudaLaunchKernel, cudaError_t,
            (cudaKernel_t kernel, dim3 grid, dim3 block, void** values, size_t shared,
             cudaStream_t stream)) {
  return gpulab_detail::told_of_launch(
      __real___cudaLaunchKernel(kernel, grid, block, values, shared, stream));
}
#endif

GPULAB_WRAP(cudaLaunchKernel, cudaError_t,
            (const void* kernel, dim3 grid, dim3 block, void** values, size_t shared,
             cudaStream_t stream)) {
#if CUDART_VERSION >= 13000  // before that, <<< >>> comes here too, and has told already
  gpulab_detail::tell_of_shape(grid, block, shared);
#endif
  if (gpulab_detail::watcher->suppresses_launches) return cudaSuccess;
  return gpulab_detail::told_of_launch(
      __real_cudaLaunchKernel(kernel, grid, block, values, shared, stream));
}

GPULAB_WRAP(cudaMemcpy, cudaError_t,
            (void* to, const void* from, size_t bytes, cudaMemcpyKind kind)) {
  gpulab_detail::tell_of_copy(bytes, kind);
  return gpulab_detail::told("cudaMemcpy", __real_cudaMemcpy(to, from, bytes, kind));
}

GPULAB_WRAP(cudaMemcpyAsync, cudaError_t,
            (void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream)) {
  gpulab_detail::tell_of_copy(bytes, kind);
  return gpulab_detail::told("cudaMemcpyAsync",
                             __real_cudaMemcpyAsync(to, from, bytes, kind, stream));
}

GPULAB_WRAP(cudaMemset, cudaError_t, (void* to, int value, size_t bytes)) {
  gpulab_detail::watcher->fill(value);
  return gpulab_detail::told("cudaMemset", __real_cudaMemset(to, value, bytes));
}

GPULAB_WRAP(cudaGetLastError, cudaError_t, ()) {
  gpulab_detail::watcher->error_query();
  return __real_cudaGetLastError();
}

GPULAB_WRAP(cudaPeekAtLastError, cudaError_t, ()) {
  gpulab_detail::watcher->error_query();
  return __real_cudaPeekAtLastError();
}

GPULAB_WRAP_FOR_ERRORS(cudaSetDevice, (int device), (device))
GPULAB_WRAP_FOR_ERRORS(cudaDeviceSynchronize, (), ())
GPULAB_WRAP_FOR_ERRORS(cudaStreamSynchronize, (cudaStream_t stream), (stream))

#undef GPULAB_WRAP
#undef GPULAB_WRAP_FOR_ERRORS
