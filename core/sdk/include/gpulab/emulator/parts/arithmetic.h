// The maths and the bit functions that CUDA adds to C's. The fast, rough ones are exact here.
#pragma once

#include <math.h>
#include <stdlib.h>

#include <cstdint>

#include "language.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types and names
#define GPULAB_MIN_MAX(Result, A, B)                                                    \
  inline Result min(A a, B b) { return (Result)b < (Result)a ? (Result)b : (Result)a; } \
  inline Result max(A a, B b) { return (Result)b > (Result)a ? (Result)b : (Result)a; }

#define GPULAB_INTEGER_MIN_MAX(T)           \
  GPULAB_MIN_MAX(T, T, T)                   \
  GPULAB_MIN_MAX(unsigned T, unsigned T, T) \
  GPULAB_MIN_MAX(unsigned T, T, unsigned T) \
  GPULAB_MIN_MAX(unsigned T, unsigned T, unsigned T)

#define GPULAB_REAL_MIN_MAX(Result, A, B)                            \
  inline Result min(A a, B b) { return fmin((Result)a, (Result)b); } \
  inline Result max(A a, B b) { return fmax((Result)a, (Result)b); }

#define GPULAB_TO_NEAREST(prefix, T)                  \
  inline T prefix##add_rn(T a, T b) { return a + b; } \
  inline T prefix##sub_rn(T a, T b) { return a - b; } \
  inline T prefix##mul_rn(T a, T b) { return a * b; } \
  inline T prefix##div_rn(T a, T b) { return a / b; } \
  inline T prefix##rcp_rn(T a) { return 1 / a; }      \
  inline T prefix##sqrt_rn(T a) { return sqrt(a); }

// A GPU's conversions stop at the ends of the range.
#define GPULAB_TO_INTEGER(name, From, To, low, high)                               \
  inline To name##_rz(From a) {                                                    \
    return a != a ? 0 : a <= From(low) ? (low) : a >= From(high) ? (high) : (To)a; \
  }                                                                                \
  inline To name##_rn(From a) { return name##_rz(nearbyint(a)); }                  \
  inline To name##_rd(From a) { return name##_rz(floor(a)); }                      \
  inline To name##_ru(From a) { return name##_rz(ceil(a)); }

#define GPULAB_SAME_BITS(name, From, To) \
  inline To name(From a) { return __builtin_bit_cast(To, a); }

#define GPULAB_QUICK(name, parameters, result) \
  [[gnu::const]] GPULAB_INTRINSIC inline float gpulab_##name parameters { return result; }
// NOLINTEND(bugprone-macro-parentheses)

GPULAB_INTEGER_MIN_MAX(int)
GPULAB_INTEGER_MIN_MAX(long)
GPULAB_INTEGER_MIN_MAX(long long)
GPULAB_REAL_MIN_MAX(float, float, float)
GPULAB_REAL_MIN_MAX(double, float, double)
GPULAB_REAL_MIN_MAX(double, double, float)
GPULAB_REAL_MIN_MAX(double, double, double)
GPULAB_TO_NEAREST(__f, float)
GPULAB_TO_NEAREST(__d, double)
GPULAB_TO_INTEGER(__float2int, float, int, INT32_MIN, INT32_MAX)
GPULAB_TO_INTEGER(__float2uint, float, unsigned, 0, UINT32_MAX)
GPULAB_TO_INTEGER(__double2int, double, int, INT32_MIN, INT32_MAX)
GPULAB_SAME_BITS(__float_as_int, float, int)
GPULAB_SAME_BITS(__float_as_uint, float, unsigned)
GPULAB_SAME_BITS(__int_as_float, int, float)
GPULAB_SAME_BITS(__uint_as_float, unsigned, float)
GPULAB_SAME_BITS(__double_as_longlong, double, long long)
GPULAB_SAME_BITS(__longlong_as_double, long long, double)

inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline float __int2float_rn(int a) { return static_cast<float>(a); }
inline float __uint2float_rn(unsigned a) { return static_cast<float>(a); }
inline float __double2float_rn(double a) { return static_cast<float>(a); }
inline double __int2double_rn(int a) { return a; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
[[gnu::const]] GPULAB_INTRINSIC inline float __fdividef(float a, float b) { return a / b; }
inline float fdividef(float a, float b) { return a / b; }
inline float __saturatef(float a) { return fminf(fmaxf(a, 0), 1); }
inline float __frsqrt_rn(float a) { return 1 / sqrtf(a); }

GPULAB_QUICK(rsqrtf, (float a), 1 / sqrtf(a))
GPULAB_QUICK(expf, (float a), expf(a))
GPULAB_QUICK(exp10f, (float a), exp10f(a))
GPULAB_QUICK(logf, (float a), logf(a))
GPULAB_QUICK(log2f, (float a), log2f(a))
GPULAB_QUICK(log10f, (float a), log10f(a))
GPULAB_QUICK(sinf, (float a), sinf(a))
GPULAB_QUICK(cosf, (float a), cosf(a))
GPULAB_QUICK(tanf, (float a), tanf(a))
GPULAB_QUICK(powf, (float a, float b), powf(a, b))

// The C library declares these names for itself, so they cannot be functions.
#define rsqrtf(a) (::gpulab_rsqrtf(a))
#define rsqrt(a) (1 / ::sqrt(a))
#define sinpif(a) static_cast<float>(::sin(M_PI * (a)))
#define cospif(a) static_cast<float>(::cos(M_PI * (a)))
#define __expf gpulab_expf
#define __exp10f gpulab_exp10f
#define __logf gpulab_logf
#define __log2f gpulab_log2f
#define __log10f gpulab_log10f
#define __powf gpulab_powf
#define __sinf gpulab_sinf
#define __cosf gpulab_cosf
#define __tanf gpulab_tanf
#define __sincosf sincosf

inline int __popc(unsigned a) { return __builtin_popcount(a); }
inline int __popcll(unsigned long long a) { return __builtin_popcountll(a); }
inline int __ffs(int a) { return __builtin_ffs(a); }
inline int __ffsll(long long a) { return __builtin_ffsll(a); }
inline int __clz(int a) { return a == 0 ? 32 : __builtin_clz(a); }
inline int __clzll(long long a) { return a == 0 ? 64 : __builtin_clzll(a); }
inline int __mulhi(int a, int b) { return static_cast<int>(std::int64_t{a} * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) { return std::uint64_t{a} * b >> 32; }
inline int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline unsigned __sad(int a, int b, unsigned c) { return (a > b ? a - b : b - a) + c; }
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) {
  return (std::uint64_t{high} << 32 | low) << (by & 31) >> 32;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) {
  return (std::uint64_t{high} << 32 | low) >> (by & 31);
}

inline unsigned long long __brevll(unsigned long long a) {
  unsigned long long reversed = 0;
  for (int bit = 0; bit < 64; ++bit) reversed = reversed << 1 | (a >> bit & 1);
  return reversed;
}

[[gnu::const]] GPULAB_INTRINSIC inline unsigned __brev(unsigned a) { return __brevll(a) >> 32; }

[[gnu::const]] GPULAB_INTRINSIC inline unsigned __byte_perm(unsigned low, unsigned high,
                                                            unsigned picks) {
  unsigned result = 0;
  for (int byte = 0; byte < 4; ++byte)
    result |= ((std::uint64_t{high} << 32 | low) >> 8 * (picks >> 4 * byte & 7) & 0xff) << 8 * byte;
  return result;
}

// Hints to the caches, which the emulator does not have.
template <class T>
T __ldg(const T* address) {
  return *address;
}
template <class T>
T __ldcs(const T* address) {
  return *address;
}
template <class T>
T __ldcg(const T* address) {
  return *address;
}
template <class T>
void __stcs(T* address, T value) {
  *address = value;
}
