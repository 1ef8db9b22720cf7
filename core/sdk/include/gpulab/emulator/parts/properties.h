// What a device says of itself.
#pragma once

#include "language.h"

// Each with the field of cudaDeviceProp that holds the same.
#define GPULAB_CUDA_ATTRIBUTES(X)                                                          \
  X(cudaDevAttrMaxThreadsPerBlock, 1, p.maxThreadsPerBlock)                                \
  X(cudaDevAttrMaxBlockDimX, 2, p.maxThreadsDim[0])                                        \
  X(cudaDevAttrMaxBlockDimY, 3, p.maxThreadsDim[1])                                        \
  X(cudaDevAttrMaxBlockDimZ, 4, p.maxThreadsDim[2])                                        \
  X(cudaDevAttrMaxGridDimX, 5, p.maxGridSize[0])                                           \
  X(cudaDevAttrMaxGridDimY, 6, p.maxGridSize[1])                                           \
  X(cudaDevAttrMaxGridDimZ, 7, p.maxGridSize[2])                                           \
  X(cudaDevAttrMaxSharedMemoryPerBlock, 8, p.sharedMemPerBlock)                            \
  X(cudaDevAttrTotalConstantMemory, 9, p.totalConstMem)                                    \
  X(cudaDevAttrWarpSize, 10, p.warpSize)                                                   \
  X(cudaDevAttrMaxPitch, 11, p.memPitch)                                                   \
  X(cudaDevAttrMaxRegistersPerBlock, 12, p.regsPerBlock)                                   \
  X(cudaDevAttrClockRate, 13, p.clockRate)                                                 \
  X(cudaDevAttrTextureAlignment, 14, p.textureAlignment)                                   \
  X(cudaDevAttrGpuOverlap, 15, p.deviceOverlap)                                            \
  X(cudaDevAttrMultiProcessorCount, 16, p.multiProcessorCount)                             \
  X(cudaDevAttrKernelExecTimeout, 17, p.kernelExecTimeoutEnabled)                          \
  X(cudaDevAttrIntegrated, 18, p.integrated)                                               \
  X(cudaDevAttrCanMapHostMemory, 19, p.canMapHostMemory)                                   \
  X(cudaDevAttrComputeMode, 20, p.computeMode)                                             \
  X(cudaDevAttrMaxTexture1DWidth, 21, p.maxTexture1D)                                      \
  X(cudaDevAttrMaxTexture2DWidth, 22, p.maxTexture2D[0])                                   \
  X(cudaDevAttrMaxTexture2DHeight, 23, p.maxTexture2D[1])                                  \
  X(cudaDevAttrConcurrentKernels, 31, p.concurrentKernels)                                 \
  X(cudaDevAttrEccEnabled, 32, p.ECCEnabled)                                               \
  X(cudaDevAttrPciBusId, 33, p.pciBusID)                                                   \
  X(cudaDevAttrPciDeviceId, 34, p.pciDeviceID)                                             \
  X(cudaDevAttrTccDriver, 35, p.tccDriver)                                                 \
  X(cudaDevAttrMemoryClockRate, 36, p.memoryClockRate)                                     \
  X(cudaDevAttrGlobalMemoryBusWidth, 37, p.memoryBusWidth)                                 \
  X(cudaDevAttrL2CacheSize, 38, p.l2CacheSize)                                             \
  X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, p.maxThreadsPerMultiProcessor)             \
  X(cudaDevAttrAsyncEngineCount, 40, p.asyncEngineCount)                                   \
  X(cudaDevAttrUnifiedAddressing, 41, p.unifiedAddressing)                                 \
  X(cudaDevAttrPciDomainId, 50, p.pciDomainID)                                             \
  X(cudaDevAttrTexturePitchAlignment, 51, p.texturePitchAlignment)                         \
  X(cudaDevAttrComputeCapabilityMajor, 75, p.major)                                        \
  X(cudaDevAttrComputeCapabilityMinor, 76, p.minor)                                        \
  X(cudaDevAttrStreamPrioritiesSupported, 78, p.streamPrioritiesSupported)                 \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, p.sharedMemPerMultiprocessor)         \
  X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, p.regsPerMultiprocessor)                 \
  X(cudaDevAttrManagedMemory, 83, p.managedMemory)                                         \
  X(cudaDevAttrIsMultiGpuBoard, 84, p.isMultiGpuBoard)                                     \
  X(cudaDevAttrHostNativeAtomicSupported, 86, p.hostNativeAtomicSupported)                 \
  X(cudaDevAttrSingleToDoublePrecisionPerfRatio, 87, p.singleToDoublePrecisionPerfRatio)   \
  X(cudaDevAttrPageableMemoryAccess, 88, p.pageableMemoryAccess)                           \
  X(cudaDevAttrConcurrentManagedAccess, 89, p.concurrentManagedAccess)                     \
  X(cudaDevAttrComputePreemptionSupported, 90, p.computePreemptionSupported)               \
  X(cudaDevAttrCanUseHostPointerForRegisteredMem, 91, p.canUseHostPointerForRegisteredMem) \
  X(cudaDevAttrCooperativeLaunch, 95, p.cooperativeLaunch)                                 \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, p.sharedMemPerBlockOptin)                 \
  X(cudaDevAttrHostRegisterSupported, 99, p.hostRegisterSupported)                         \
  X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, p.maxBlocksPerMultiProcessor)              \
  X(cudaDevAttrMaxPersistingL2CacheSize, 108, p.persistingL2CacheMaxSize)                  \
  X(cudaDevAttrMaxAccessPolicyWindowSize, 109, p.accessPolicyMaxWindowSize)                \
  X(cudaDevAttrReservedSharedMemoryPerBlock, 111, p.reservedSharedMemPerBlock)             \
  X(cudaDevAttrMemoryPoolsSupported, 115, p.memoryPoolsSupported)                          \
  X(cudaDevAttrClusterLaunch, 120, p.clusterLaunch)

// NOLINTBEGIN(performance-enum-size,modernize-use-using): this is C
typedef enum cudaDeviceAttr { GPULAB_CUDA_ATTRIBUTES(GPULAB_ENUMERATOR) } cudaDeviceAttr;
typedef enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
} cudaComputeMode;

typedef struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      totalConstMem, memPitch, textureAlignment, texturePitchAlignment, surfaceAlignment,
      reservedSharedMemPerBlock;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], maxThreadsPerMultiProcessor,
      maxBlocksPerMultiProcessor;
  int memoryBusWidth, l2CacheSize, asyncEngineCount, concurrentKernels, integrated, ECCEnabled,
      pciBusID, pciDeviceID, pciDomainID, tccDriver;
  int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int cooperativeLaunch, memoryPoolsSupported, streamPrioritiesSupported, hostRegisterSupported,
      canUseHostPointerForRegisteredMem;
  int persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2],
      maxTexture2DLayered[3];
  int isMultiGpuBoard, multiGpuBoardGroupID, hostNativeAtomicSupported, pageableMemoryAccess,
      pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost,
      computePreemptionSupported, clusterLaunch, globalL1CacheSupported, localL1CacheSupported;
  int clockRate GPULAB_RETIRED(clockRate);
  int memoryClockRate GPULAB_RETIRED(memoryClockRate);
  int deviceOverlap GPULAB_RETIRED(deviceOverlap);
  int singleToDoublePrecisionPerfRatio GPULAB_RETIRED(singleToDoublePrecisionPerfRatio);
  int kernelExecTimeoutEnabled GPULAB_RETIRED(kernelExecTimeoutEnabled);
  int computeMode GPULAB_RETIRED(computeMode);
  int cooperativeMultiDeviceLaunch GPULAB_RETIRED(cooperativeMultiDeviceLaunch);
} cudaDeviceProp;
// NOLINTEND(performance-enum-size,modernize-use-using)
