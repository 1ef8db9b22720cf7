/* CUDA's vector types, such as uchar4, and its __half and __nv_bfloat16, for any compiler.
 * Outside CUDA they are stand-ins with the same bytes, so that a lab's plugin and its CPU code need
 * no toolkit. */
#ifndef GPULAB_CUDA_TYPES_H
#define GPULAB_CUDA_TYPES_H

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#else

/* NOLINTBEGIN(modernize-*,bugprone-macro-parentheses): this part is C too */
#ifdef __cplusplus
#define GPULAB_LANES(count) using gpulab_lanes = char[count];
#else
#define GPULAB_LANES(count)
#endif

#define GPULAB_HOST_VECTORS(name, T)                                                         \
  typedef struct name##1 { GPULAB_LANES(1) T x; }                                            \
  name##1;                                                                                   \
  typedef struct __attribute__((aligned(2 * sizeof(T)))) name##2 { GPULAB_LANES(2) T x, y; } \
  name##2;                                                                                   \
  typedef struct name##3 { GPULAB_LANES(3) T x, y, z; }                                      \
  name##3;                                                                                   \
  typedef struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16))) name##4 {      \
    GPULAB_LANES(4) T x, y, z, w;                                                            \
  }                                                                                          \
  name##4;                                                                                   \
  static inline name##2 make_##name##2(T x, T y) {                                           \
    name##2 all = {x, y};                                                                    \
    return all;                                                                              \
  }                                                                                          \
  static inline name##3 make_##name##3(T x, T y, T z) {                                      \
    name##3 all = {x, y, z};                                                                 \
    return all;                                                                              \
  }                                                                                          \
  static inline name##4 make_##name##4(T x, T y, T z, T w) {                                 \
    name##4 all = {x, y, z, w};                                                              \
    return all;                                                                              \
  }

GPULAB_HOST_VECTORS(char, signed char)
GPULAB_HOST_VECTORS(uchar, unsigned char)
GPULAB_HOST_VECTORS(short, short)
GPULAB_HOST_VECTORS(ushort, unsigned short)
GPULAB_HOST_VECTORS(int, int)
GPULAB_HOST_VECTORS(uint, unsigned)
GPULAB_HOST_VECTORS(long, long)
GPULAB_HOST_VECTORS(ulong, unsigned long)
GPULAB_HOST_VECTORS(longlong, long long)
GPULAB_HOST_VECTORS(ulonglong, unsigned long long)
GPULAB_HOST_VECTORS(float, float)
GPULAB_HOST_VECTORS(double, double)
/* NOLINTEND(modernize-*,bugprone-macro-parentheses) */

#ifdef __cplusplus
#include <gpulab/internal/narrow_floats.hpp>

namespace gpulab_detail {

/* It only holds a value. Arithmetic is done in float. */
template <class Format>
struct NarrowFloat {
  using gpulab_format = Format;
  NarrowFloat() = default;
  NarrowFloat(float value) : bits(Format::narrow(value)) {}
  operator float() const { return Format::widen(bits); }

  std::uint16_t bits;
};

} /* namespace gpulab_detail */

using __half = gpulab_detail::NarrowFloat<gpulab_detail::HalfFormat>;
using __nv_bfloat16 = gpulab_detail::NarrowFloat<gpulab_detail::BfloatFormat>;
using half = __half;
using nv_bfloat16 = __nv_bfloat16;

inline float __half2float(__half value) { return value; }
inline __half __float2half(float value) { return value; }
inline float __bfloat162float(__nv_bfloat16 value) { return value; }
inline __nv_bfloat16 __float2bfloat16(float value) { return value; }
#else
/* C gets only their bits. */
typedef struct __half {
  unsigned short bits;
} __half;
typedef struct __nv_bfloat16 {
  unsigned short bits;
} __nv_bfloat16;
#endif

#endif
#endif
