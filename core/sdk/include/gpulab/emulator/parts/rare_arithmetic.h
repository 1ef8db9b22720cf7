// CUDA's rarer functions: directed rounding and special functions.
#pragma once

#include "arithmetic.h"
#include "cooperation.h"

namespace gpulab_emulator {

// `excess` has the sign of the exact result less the nearest. `toward` is an infinity, or 0.
template <class T>
T rounded(T nearest, T excess, T toward) {
  const bool is_beyond = (excess > 0 && toward > nearest) || (excess < 0 && toward < nearest);
  return is_beyond ? nextafter(nearest, toward) : nearest;
}

template <class T>
T excess_of_sum(T a, T b) {
  const T sum = a + b, from_b = sum - a;
  return (a - (sum - from_b)) + (b - from_b);
}

}  // namespace gpulab_emulator

// NOLINTBEGIN(bugprone-macro-parentheses): types and names
#define GPULAB_DIRECTED(prefix, T, suffix, toward)                                             \
  inline T prefix##add##suffix(T a, T b) {                                                     \
    return gpulab_emulator::rounded<T>(a + b, gpulab_emulator::excess_of_sum(a, b), toward);   \
  }                                                                                            \
  inline T prefix##sub##suffix(T a, T b) { return prefix##add##suffix(a, -b); }                \
  inline T prefix##mul##suffix(T a, T b) {                                                     \
    return gpulab_emulator::rounded<T>(a * b, fma(a, b, -(a * b)), toward);                    \
  }                                                                                            \
  inline T prefix##div##suffix(T a, T b) {                                                     \
    return gpulab_emulator::rounded<T>(a / b, fma(-(a / b), b, a) * (b < 0 ? -1 : 1), toward); \
  }                                                                                            \
  inline T prefix##rcp##suffix(T a) { return prefix##div##suffix(1, a); }                      \
  inline T prefix##sqrt##suffix(T a) {                                                         \
    return gpulab_emulator::rounded<T>(sqrt(a), fma(-sqrt(a), sqrt(a), a), toward);            \
  }

#define GPULAB_SPECIAL(suffix, T)                                                                \
  inline T erfcinv##suffix(T a) { return gpulab_emulator::inverse_erfc(a); }                     \
  inline T erfinv##suffix(T a) { return gpulab_emulator::inverse_erfc(1.0 - a); }                \
  inline T normcdf##suffix(T a) { return erfc(-a * M_SQRT1_2) / 2; }                             \
  inline T normcdfinv##suffix(T a) { return -M_SQRT2 * gpulab_emulator::inverse_erfc(2.0 * a); } \
  inline T rcbrt##suffix(T a) { return 1 / cbrt(a); }                                            \
  inline T rhypot##suffix(T a, T b) { return 1 / hypot(a, b); }                                  \
  inline T norm3d##suffix(T a, T b, T c) { return hypot(hypot(a, b), c); }                       \
  inline T rnorm3d##suffix(T a, T b, T c) { return 1 / norm3d##suffix(a, b, c); }                \
  inline void sincospi##suffix(T a, T* sine, T* cosine) {                                        \
    *sine = sin(M_PI * a);                                                                       \
    *cosine = cos(M_PI * a);                                                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace gpulab_emulator {

// Newton's method on the logarithm, which is concave, so it converges from anywhere.
inline double inverse_erfc(double y) {
  if (y > 1) return -inverse_erfc(2 - y);
  if (!(y > 0)) return y == 0 ? INFINITY : NAN;
  double x = sqrt(-log(y));
  for (int step = 0; step < 8; ++step) x += log(erfc(x) / y) * erfc(x) * exp(x * x) / M_2_SQRTPI;
  return x;
}

}  // namespace gpulab_emulator

GPULAB_DIRECTED(__f, float, _rd, -INFINITY)
GPULAB_DIRECTED(__f, float, _ru, INFINITY)
GPULAB_DIRECTED(__f, float, _rz, 0)
GPULAB_DIRECTED(__d, double, _rd, -INFINITY)
GPULAB_DIRECTED(__d, double, _ru, INFINITY)
GPULAB_DIRECTED(__d, double, _rz, 0)
GPULAB_SPECIAL(f, float)
GPULAB_SPECIAL(, double)
GPULAB_TO_INTEGER(__double2uint, double, unsigned, 0, UINT32_MAX)
GPULAB_TO_INTEGER(__float2ll, float, long long, INT64_MIN, INT64_MAX)
GPULAB_TO_INTEGER(__double2ll, double, long long, INT64_MIN, INT64_MAX)

template <class T>
unsigned __match_all_sync(unsigned mask, T value, int* are_equal) {
  *are_equal = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
  return *are_equal ? mask : 0;
}

inline int __double2hiint(double a) { return static_cast<int>(__double_as_longlong(a) >> 32); }
inline int __double2loint(double a) { return static_cast<int>(__double_as_longlong(a)); }
inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(static_cast<long long>(static_cast<unsigned long long>(high) << 32 |
                                                     static_cast<unsigned>(low)));
}
inline unsigned __usad(unsigned a, unsigned b, unsigned c) { return (a > b ? a - b : b - a) + c; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<__uint128_t>(a) * b >> 64;
}
inline int __dp4a(int a, int b, int sum) {
  for (int shift = 0; shift < 32; shift += 8)
    sum += static_cast<signed char>(a >> shift) * static_cast<signed char>(b >> shift);
  return sum;
}
inline unsigned short atomicCAS(unsigned short* address, unsigned short expected,
                                unsigned short value) {
  return gpulab_emulator::atomic(address, gpulab_emulator::Atomic::compare,
                                 [=](unsigned short old) { return old == expected ? value : old; });
}
