// The runtime's types and constants, with the numbers that CUDA gives them.
#pragma once

#include <cstddef>

#include "vectors.h"

#define GPULAB_ENUMERATOR(name, number, ...) name = (number),

#define GPULAB_CUDA_ERRORS(X)                                                                      \
  X(cudaSuccess, 0, "no error")                                                                    \
  X(cudaErrorInvalidValue, 1, "invalid argument")                                                  \
  X(cudaErrorMemoryAllocation, 2, "out of memory")                                                 \
  X(cudaErrorInitializationError, 3, "initialization error")                                       \
  X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                            \
  X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                                      \
  X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                           \
  X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                                   \
  X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                      \
  X(cudaErrorInsufficientDriver, 35,                                                               \
    "CUDA driver version is insufficient for CUDA runtime version")                                \
  X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                  \
  X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                         \
  X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                                \
  X(cudaErrorNotReady, 600, "device not ready")                                                    \
  X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                      \
  X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")                 \
  X(cudaErrorPeerAccessUnsupported, 217, "peer access is not supported between these two devices") \
  X(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                      \
  X(cudaErrorPeerAccessNotEnabled, 705, "peer access has not been enabled")                        \
  X(cudaErrorAssert, 710, "device-side assert triggered")                                          \
  X(cudaErrorHostMemoryAlreadyRegistered, 712,                                                     \
    "part or all of the requested memory range is already mapped")                                 \
  X(cudaErrorHostMemoryNotRegistered, 713,                                                         \
    "pointer does not correspond to a registered memory region")                                   \
  X(cudaErrorMisalignedAddress, 716, "misaligned address")                                         \
  X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                     \
  X(cudaErrorUnknown, 999, "unknown error")

// Each with the field of cudaDeviceProp that holds the same, or its value.
#define GPULAB_CUDA_ATTRIBUTES(X)                                                  \
  X(cudaDevAttrMaxThreadsPerBlock, 1, p.maxThreadsPerBlock)                        \
  X(cudaDevAttrMaxBlockDimX, 2, p.maxThreadsDim[0])                                \
  X(cudaDevAttrMaxBlockDimY, 3, p.maxThreadsDim[1])                                \
  X(cudaDevAttrMaxBlockDimZ, 4, p.maxThreadsDim[2])                                \
  X(cudaDevAttrMaxGridDimX, 5, p.maxGridSize[0])                                   \
  X(cudaDevAttrMaxGridDimY, 6, p.maxGridSize[1])                                   \
  X(cudaDevAttrMaxGridDimZ, 7, p.maxGridSize[2])                                   \
  X(cudaDevAttrMaxSharedMemoryPerBlock, 8, p.sharedMemPerBlock)                    \
  X(cudaDevAttrTotalConstantMemory, 9, p.totalConstMem)                            \
  X(cudaDevAttrWarpSize, 10, p.warpSize)                                           \
  X(cudaDevAttrMaxRegistersPerBlock, 12, p.regsPerBlock)                           \
  X(cudaDevAttrClockRate, 13, 1000000)                                             \
  X(cudaDevAttrMultiProcessorCount, 16, p.multiProcessorCount)                     \
  X(cudaDevAttrCanMapHostMemory, 19, p.canMapHostMemory)                           \
  X(cudaDevAttrConcurrentKernels, 31, p.concurrentKernels)                         \
  X(cudaDevAttrMemoryClockRate, 36, 1000000)                                       \
  X(cudaDevAttrGlobalMemoryBusWidth, 37, p.memoryBusWidth)                         \
  X(cudaDevAttrL2CacheSize, 38, p.l2CacheSize)                                     \
  X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, p.maxThreadsPerMultiProcessor)     \
  X(cudaDevAttrAsyncEngineCount, 40, p.asyncEngineCount)                           \
  X(cudaDevAttrUnifiedAddressing, 41, p.unifiedAddressing)                         \
  X(cudaDevAttrComputeCapabilityMajor, 75, p.major)                                \
  X(cudaDevAttrComputeCapabilityMinor, 76, p.minor)                                \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, p.sharedMemPerMultiprocessor) \
  X(cudaDevAttrManagedMemory, 83, p.managedMemory)                                 \
  X(cudaDevAttrConcurrentManagedAccess, 89, p.concurrentManagedAccess)             \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, p.sharedMemPerBlockOptin)         \
  X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, p.maxBlocksPerMultiProcessor)

// NOLINTBEGIN(performance-enum-size): CUDA's are ints
enum cudaError { GPULAB_CUDA_ERRORS(GPULAB_ENUMERATOR) };
enum cudaDeviceAttr { GPULAB_CUDA_ATTRIBUTES(GPULAB_ENUMERATOR) };
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
};
enum cudaMemLocationType {
  cudaMemLocationTypeInvalid,
  cudaMemLocationTypeDevice,
  cudaMemLocationTypeHost
};
enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
};
// NOLINTEND(performance-enum-size)

using cudaError_t = cudaError;
using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaHostRegisterReadOnly 8
#define cudaMemAttachGlobal 1
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaCpuDeviceId (-1)
#define CUDART_CB

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      totalConstMem, memPitch, textureAlignment;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], maxThreadsPerMultiProcessor,
      maxBlocksPerMultiProcessor;
  int memoryBusWidth, l2CacheSize, asyncEngineCount, concurrentKernels, integrated, ECCEnabled,
      pciBusID, pciDeviceID;
  int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
};

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
};

struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};
