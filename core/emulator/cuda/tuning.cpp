// The runtime's functions that only tune a real GPU, or ask how to.
#include <gpulab/emulator/parts/tuning.h>

#include "emulator/cuda/runtime.hpp"

using namespace gpulab::emulator;

// Each device has one pool.
struct CUmemPoolHandle_st {
  int device = 0;
};

cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = 13000;
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache) { return cudaSuccess; }
cudaError_t cudaCtxResetPersistingL2Cache() { return cudaSuccess; }
cudaError_t cudaStreamSetAttribute(cudaStream_t, cudaStreamAttrID, const cudaStreamAttrValue*) {
  return cudaSuccess;
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t, unsigned) { return cudaSuccess; }
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return cudaSuccess; }
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t) { return cudaSuccess; }

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  *banks = cudaSharedMemBankSizeFourByte;
  return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  current_device().limits[limit] = value;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  constexpr std::array<std::size_t, 7> defaults{1024, 1 << 20, usual_heap_bytes, 2, 2048, 64, 0};
  if (static_cast<std::size_t>(limit) >= defaults.size()) return cudaErrorInvalidValue;
  *value = current_device().limits.try_emplace(limit, defaults[limit]).first->second;
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  *attributes = {.sharedSizeBytes = runtime().static_shared_bytes[address_of(kernel)],
                 .maxThreadsPerBlock = most_threads_in_a_block,
                 .numRegs = 32,
                 .ptxVersion = compute_capability(),
                 .binaryVersion = compute_capability(),
                 .maxDynamicSharedSizeBytes = usual_shared_bytes};
  return cudaSuccess;
}

// An emulated multiprocessor holds 1024 threads, whatever their kernel.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int threads,
                                                          size_t) {
  *blocks = threads > 64 ? 1024 / threads : 16;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = -1;
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}

// It refuses the same memory and places as a prefetch.
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  const bool has_place = advice > cudaMemAdviseUnsetReadMostly;
  return cudaMemPrefetchAsync(
      pointer, bytes, has_place ? location : cudaMemLocation{cudaMemLocationTypeHost, 0}, 0);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  static std::map<int, CUmemPoolHandle_st> pools;
  return api(__func__, [&] {
    if (!runtime().has_device(device)) return cudaErrorInvalidDevice;
    *pool = &(pools[device] = {device});
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* users, size_t count) {
  return api(__func__, [&] {
    for (const cudaMemAccessDesc& user : std::span(users, count)) {
      if (!pool || !runtime().has_device(user.location.id)) return cudaErrorInvalidValue;
      runtime().device(user.location.id).pool_peers.insert(pool->device);
    }
    return cudaSuccess;
  });
}
