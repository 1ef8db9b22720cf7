// What courses use of the helpers in NVIDIA's samples, for a program that has no copy of its own.
#pragma once

// They are no part of the toolkit, so nvcc will not find them for a task.
#ifndef GPULAB_PROGRAM
#warning "CUDA 13 lacks helper_cuda.h"
#endif

#include <cuda_runtime.h>

#include "helper_functions.h"

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif

inline const char* _cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }
template <class Status>
const char* _cudaGetErrorEnum(Status) {
  return "a library's error";
}

template <class Status>
void gpulab_exit_on_error(Status status, const char* what, const char* file, int line) {
  if (status == 0) return;
  fprintf(stderr, "CUDA error at %s:%d code=%d(%s) \"%s\"\n", file, line, static_cast<int>(status),
          _cudaGetErrorEnum(status), what);
  exit(EXIT_FAILURE);
}

#define checkCudaErrors(call) gpulab_exit_on_error((call), #call, __FILE__, __LINE__)
#define getLastCudaError(message) \
  gpulab_exit_on_error(cudaGetLastError(), message, __FILE__, __LINE__)

inline int _ConvertSMVer2Cores(int, int) { return 64; }
inline int gpuGetMaxGflopsDeviceId() { return 0; }
inline bool checkCudaCapabilities(int major, int minor) { return 10 * major + minor <= 80; }

inline int gpuDeviceInit(int device) {
  checkCudaErrors(cudaSetDevice(device));
  return device;
}

inline int findCudaDevice(int argc, const char** argv) {
  return gpuDeviceInit(getCmdLineArgumentInt(argc, argv, "device"));
}
