// The runtime's types and functions are C, since a program's host code may be.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
#define GPULAB_DEFAULT(value) = value
#define GPULAB_INLINE inline
#define GPULAB_BEGIN_C _Pragma("GCC visibility push(default)") extern "C" {
#define GPULAB_END_C \
  }                  \
  _Pragma("GCC visibility pop")
#else
#define GPULAB_DEFAULT(value)
#define GPULAB_INLINE static inline
#define GPULAB_BEGIN_C _Pragma("GCC visibility push(default)")
#define GPULAB_END_C _Pragma("GCC visibility pop")
#endif

// For a function that is one instruction to a GPU. In a counted copy it stays a call, and
// emulator/listing/calls.cpp knows it by its name.
#ifdef __CUDACC__
#define GPULAB_INTRINSIC __attribute__((gpulab_intrinsic))
#else
#define GPULAB_INTRINSIC
#endif

// gpulab finds these words among the compiler's warnings.
#ifdef GPULAB_EMULATOR_LIBRARY
#define GPULAB_RETIRED(name)
#else
#define GPULAB_RETIRED(name) __attribute__((deprecated("CUDA 13 lacks " #name)))
#endif

#define GPULAB_ENUMERATOR(name, number, ...) name = (number),
