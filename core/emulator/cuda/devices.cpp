// The runtime's functions for errors and devices.
#include "emulator/cuda/capture.hpp"

using namespace gpulab::emulator;
namespace evidence = gpulab::evidence;

namespace {

// An old GPU, but with as much shared memory on request as any.
cudaDeviceProp properties_of(int device) {
  return {.name = "gpulab emulator",
          .totalGlobalMem = device_bytes,
          .sharedMemPerBlock = usual_shared_bytes,
          .sharedMemPerBlockOptin = most_shared_bytes,
          .sharedMemPerMultiprocessor = most_shared_bytes,
          .totalConstMem = 64 << 10,
          .memPitch = INT32_MAX,
          .textureAlignment = 512,
          .texturePitchAlignment = 32,
          .surfaceAlignment = 512,
          .major = compute_capability() / 10,
          .minor = compute_capability() % 10,
          .multiProcessorCount = 4,
          .warpSize = 32,
          .regsPerBlock = 65536,
          .regsPerMultiprocessor = 65536,
          .maxThreadsPerBlock = 1024,
          .maxThreadsDim = {1024, 1024, 64},
          .maxGridSize = {INT32_MAX, 65535, 65535},
          .maxThreadsPerMultiProcessor = 1024,
          .maxBlocksPerMultiProcessor = 16,
          .memoryBusWidth = 256,
          .l2CacheSize = 4 << 20,
          .asyncEngineCount = 2,
          .concurrentKernels = 1,
          .pciBusID = device,
          .canMapHostMemory = 1,
          .unifiedAddressing = 1,
          .managedMemory = 1,
          .concurrentManagedAccess = 1,
          .cooperativeLaunch = 1,
          .memoryPoolsSupported = 1,
          .streamPrioritiesSupported = 1,
          .hostRegisterSupported = 1,
          .canUseHostPointerForRegisteredMem = 1,
          .persistingL2CacheMaxSize = 3 << 20,
          .accessPolicyMaxWindowSize = 128 << 20,
          .maxTexture1D = 131072,
          .maxTexture2D = {131072, 65536},
          .maxTexture3D = {16384, 16384, 16384},
          .maxTexture1DLayered = {32768, 2048},
          .maxTexture2DLayered = {32768, 32768, 2048},
          .clockRate = 1'000'000,
          .memoryClockRate = 1'000'000,
          .deviceOverlap = 1,
          .singleToDoublePrecisionPerfRatio = 2};
}

template <class T>
cudaError_t answer(T* to, const T& value, int device = 0) {
  if (!runtime().has_device(device)) return cudaErrorInvalidDevice;
  if (to) *to = value;
  return to ? cudaSuccess : cudaErrorInvalidValue;
}

}  // namespace

#define GPULAB_NAME_CASE(name, ...) \
  case name: return #name;
#define GPULAB_TEXT_CASE(name, number, text) \
  case name: return text;

const char* cudaGetErrorName(cudaError_t error) {
  switch (error) { GPULAB_CUDA_ERRORS(GPULAB_NAME_CASE) }
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) { GPULAB_CUDA_ERRORS(GPULAB_TEXT_CASE) }
  return "unrecognized error code";
}

cudaError_t cudaPeekAtLastError() {
  if (running.block) return cudaSuccess;
  runtime().witness(evidence::ErrorQuery());
  return current_device().fault_known ? static_cast<cudaError_t>(current_device().fault)
                                      : host_thread().last_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  if (!running.block) host_thread().last_error = cudaSuccess;
  return error;
}

cudaError_t cudaGetDeviceCount(int* count) {
  runtime().has_told_device_count = true;
  return answer(count, static_cast<int>(runtime().devices.size()));
}

cudaError_t cudaGetDevice(int* device) { return answer(device, host_thread().device); }

cudaError_t cudaSetDevice(int device) {
  // A program that never asks was written for a machine that has so many.
  constexpr int most_gpus = 8;
  if (!runtime().has_device(device) && device > 0 && device < most_gpus &&
      runtime().budget.is_program() && !runtime().has_told_device_count)
    end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::too_few_gpus,
                                      .name = std::to_string(device)});
  if (!runtime().has_device(device)) return api(__func__, [] { return cudaErrorInvalidDevice; });
  host_thread().device = device;
  host_thread().has_set_device = true;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return api(__func__, [&] { return answer(properties, properties_of(device), device); });
}

#define GPULAB_ATTRIBUTE_CASE(name, number, field) \
  case name: return answer(value, static_cast<int>(field), device);

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api(__func__, [&] {
    const cudaDeviceProp p = properties_of(device);
    switch (attribute) {
      GPULAB_CUDA_ATTRIBUTES(GPULAB_ATTRIBUTE_CASE)
    }  // NOLINT(bugprone-branch-clone)
    return cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return api(__func__, [] {
    if (breaks_a_capture()) return cudaErrorStreamCaptureUnsupported;
    host_waits_for_device(host_thread().device);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceReset() {
  const int device = host_thread().device;
  runtime().order.wait_for_device(device);
  runtime().order.destroy_streams_of(device);
  current_device() = {.resets = current_device().resets + 1};
  runtime().authorship.forget_outputs_on_gpu();
  ++runtime().generation;
  std::vector<Region*> owned;
  for (auto& [start, region] : runtime().regions.all()) {
    if (region.device == device && !region.freed &&
        (region.origin == Origin::allocated || (region.origin == Origin::lab && region.on_gpu())))
      owned.push_back(&region);
  }
  for (Region* region : owned)
    runtime().regions.release(*region, frames(), gpulab::evidence::FreedBy::reset);
  runtime().regions.reset_variables_of(device);
  host_thread().last_error = cudaSuccess;
  return cudaSuccess;
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return api(__func__, [&] {
    return runtime().has_device(peer) ? answer(can, device != peer ? 1 : 0, device)
                                      : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned) {
  return api(__func__, [&] {
    if (!runtime().has_device(peer)) return cudaErrorInvalidDevice;
    if (peer == host_thread().device) return cudaErrorPeerAccessUnsupported;
    return current_device().peers.insert(peer).second ? cudaSuccess
                                                      : cudaErrorPeerAccessAlreadyEnabled;
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return api(__func__, [&] {
    return current_device().peers.erase(peer) > 0 ? cudaSuccess : cudaErrorPeerAccessNotEnabled;
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return api(__func__, [&] {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (static_cast<std::size_t>(value) > most_shared_bytes) return cudaErrorInvalidValue;
    current_device().dynamic_shared_limits[address_of(kernel)] = static_cast<std::size_t>(value);
    return cudaSuccess;
  });
}
