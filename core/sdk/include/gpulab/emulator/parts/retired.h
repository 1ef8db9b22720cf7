// What older courses teach, and CUDA 13 has dropped. It runs here, with a warning.
#pragma once

#include "tuning.h"

GPULAB_RETIRED(cudaThreadExit) GPULAB_INLINE cudaError_t cudaThreadExit() {
  return cudaDeviceReset();
}
GPULAB_RETIRED(cudaThreadSynchronize) GPULAB_INLINE cudaError_t cudaThreadSynchronize() {
  return cudaDeviceSynchronize();
}
GPULAB_RETIRED(cudaThreadSetLimit)
GPULAB_INLINE cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
GPULAB_RETIRED(cudaThreadGetLimit)
GPULAB_INLINE cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
GPULAB_RETIRED(cudaThreadSetCacheConfig)
GPULAB_INLINE cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference) {
  return cudaDeviceSetCacheConfig(preference);
}

#ifdef __cplusplus
namespace gpulab_emulator {
inline cudaMemLocation location_of(int device) {
  return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}
}  // namespace gpulab_emulator

GPULAB_RETIRED(cudaMemPrefetchAsync)
inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device,
                                        cudaStream_t stream = nullptr) {
  return cudaMemPrefetchAsync(pointer, bytes, gpulab_emulator::location_of(device), 0, stream);
}

GPULAB_RETIRED(cudaMemAdvise)
inline cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                                 int device) {
  return cudaMemAdvise(pointer, bytes, advice, gpulab_emulator::location_of(device));
}
#endif

#ifdef __CUDACC__
#include "cooperation.h"

// NOLINTBEGIN(bugprone-macro-parentheses): a function's name
#define GPULAB_MASKLESS(name)                         \
  template <class... Arguments>                       \
  GPULAB_RETIRED(name)                                \
  auto name(Arguments... arguments) {                 \
    return name##_sync(__activemask(), arguments...); \
  }
// NOLINTEND(bugprone-macro-parentheses)

GPULAB_MASKLESS(__shfl)
GPULAB_MASKLESS(__shfl_up)
GPULAB_MASKLESS(__shfl_down)
GPULAB_MASKLESS(__shfl_xor)
GPULAB_MASKLESS(__ballot)
GPULAB_MASKLESS(__any)
GPULAB_MASKLESS(__all)
#endif
