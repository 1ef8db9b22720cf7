// Complex numbers as pairs of floats or doubles.
#pragma once

#include <math.h>

#include "cuda_runtime.h"

// NOLINTBEGIN(bugprone-macro-parentheses,modernize-use-using): types and names, and this is C
typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define GPULAB_COMPLEX(Complex, T, f)                                           \
  GPULAB_INLINE Complex make_##Complex(T real, T imaginary) {                   \
    return make_##T##2(real, imaginary);                                        \
  }                                                                             \
  GPULAB_INLINE T cuCreal##f(Complex a) { return a.x; }                         \
  GPULAB_INLINE T cuCimag##f(Complex a) { return a.y; }                         \
  GPULAB_INLINE T cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }           \
  GPULAB_INLINE Complex cuConj##f(Complex a) { return make_##T##2(a.x, -a.y); } \
  GPULAB_INLINE Complex cuCadd##f(Complex a, Complex b) {                       \
    return make_##T##2(a.x + b.x, a.y + b.y);                                   \
  }                                                                             \
  GPULAB_INLINE Complex cuCsub##f(Complex a, Complex b) {                       \
    return make_##T##2(a.x - b.x, a.y - b.y);                                   \
  }                                                                             \
  GPULAB_INLINE Complex cuCmul##f(Complex a, Complex b) {                       \
    return make_##T##2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);           \
  }                                                                             \
  GPULAB_INLINE Complex cuCfma##f(Complex a, Complex b, Complex c) {            \
    return cuCadd##f(cuCmul##f(a, b), c);                                       \
  }                                                                             \
  GPULAB_INLINE Complex cuCdiv##f(Complex a, Complex b) {                       \
    const T size = b.x * b.x + b.y * b.y;                                       \
    return cuCmul##f(a, make_##T##2(b.x / size, -b.y / size));                  \
  }

GPULAB_COMPLEX(cuFloatComplex, float, f)
GPULAB_COMPLEX(cuDoubleComplex, double, )
// NOLINTEND(bugprone-macro-parentheses,modernize-use-using)

#define make_cuComplex make_cuFloatComplex
