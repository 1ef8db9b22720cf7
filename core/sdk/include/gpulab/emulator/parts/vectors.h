// float4 and its kin, aligned as on a GPU, and dim3.
#pragma once

#include "language.h"

// NOLINTBEGIN(bugprone-macro-parentheses,modernize-use-using): T is a type, and this is C too
// clang-format off
#define GPULAB_VECTORS(name, T)                                                                    \
  typedef struct name##1 { T x; } name##1;                                                         \
  typedef struct __attribute__((aligned(2 * sizeof(T)))) name##2 { T x, y; } name##2;              \
  typedef struct name##3 { T x, y, z; } name##3;                                                   \
  typedef struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16))) name##4 {            \
    T x, y, z, w;                                                                                  \
  } name##4;                                                                                       \
  GPULAB_INLINE name##1 make_##name##1(T x) { name##1 v = {x}; return v; }                         \
  GPULAB_INLINE name##2 make_##name##2(T x, T y) { name##2 v = {x, y}; return v; }                 \
  GPULAB_INLINE name##3 make_##name##3(T x, T y, T z) { name##3 v = {x, y, z}; return v; }         \
  GPULAB_INLINE name##4 make_##name##4(T x, T y, T z, T w) { name##4 v = {x, y, z, w}; return v; }
// clang-format on

GPULAB_VECTORS(char, signed char)
GPULAB_VECTORS(uchar, unsigned char)
GPULAB_VECTORS(short, short)
GPULAB_VECTORS(ushort, unsigned short)
GPULAB_VECTORS(int, int)
GPULAB_VECTORS(uint, unsigned)
GPULAB_VECTORS(long, long)
GPULAB_VECTORS(ulong, unsigned long)
GPULAB_VECTORS(longlong, long long)
GPULAB_VECTORS(ulonglong, unsigned long long)
GPULAB_VECTORS(float, float)
GPULAB_VECTORS(double, double)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned across = 1, unsigned down = 1, unsigned deep = 1) noexcept
      : x(across), y(down), z(deep) {}
  constexpr dim3(uint3 sides) : x(sides.x), y(sides.y), z(sides.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;
// NOLINTEND(bugprone-macro-parentheses,modernize-use-using)
