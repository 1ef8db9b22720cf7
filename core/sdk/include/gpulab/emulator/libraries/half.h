// half and bfloat16. All arithmetic is done in float, and rounded after each step.
#pragma once

#include <math.h>

#include "../cuda_runtime.h"
#include "../parts/narrow_floats.h"

namespace gpulab_emulator {

template <class Format>
struct Narrow {
  Narrow() = default;
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  Narrow(T value) : bits(Format::narrow(static_cast<float>(value))) {}
  operator float() const { return Format::widen(bits); }

  Narrow operator+() const { return *this; }
  Narrow operator-() const { return -static_cast<float>(*this); }

  std::uint16_t bits;
};

template <class Format>
struct alignas(4) NarrowPair {
  NarrowPair() = default;
  NarrowPair(Narrow<Format> low, Narrow<Format> high) : x(low), y(high) {}

  NarrowPair operator+() const { return *this; }
  NarrowPair operator-() const { return {-x, -y}; }

  Narrow<Format> x, y;
};

// NOLINTBEGIN(bugprone-macro-parentheses): operators and names
#define GPULAB_NARROW_OPERATOR(symbol, assigning)                        \
  template <class F>                                                     \
  Narrow<F> operator symbol(Narrow<F> a, Narrow<F> b) {                  \
    return float(a) symbol float(b);                                     \
  }                                                                      \
  template <class F, class T>                                            \
  Narrow<F>& operator assigning(Narrow<F>& a, T b) {                     \
    return a = a symbol Narrow<F>(b);                                    \
  }                                                                      \
  template <class F>                                                     \
  NarrowPair<F> operator symbol(NarrowPair<F> a, NarrowPair<F> b) {      \
    return {a.x symbol b.x, a.y symbol b.y};                             \
  }                                                                      \
  template <class F>                                                     \
  NarrowPair<F>& operator assigning(NarrowPair<F>& a, NarrowPair<F> b) { \
    return a = a symbol b;                                               \
  }

GPULAB_NARROW_OPERATOR(+, +=)
GPULAB_NARROW_OPERATOR(-, -=)
GPULAB_NARROW_OPERATOR(*, *=)
GPULAB_NARROW_OPERATOR(/, /=)

}  // namespace gpulab_emulator

#define GPULAB_NARROW_BINARY(One, Two, name, pair_name, result) \
  inline One name(One a, One b) { return result; }              \
  inline Two pair_name(Two a, Two b) { return {name(a.x, b.x), name(a.y, b.y)}; }

#define GPULAB_NARROW_UNARY(One, Two, name, pair_name, result) \
  inline One name(One a) { return result; }                    \
  inline Two pair_name(Two a) { return {name(a.x), name(a.y)}; }

#define GPULAB_NARROW_TEST(One, name, symbol) \
  inline bool name(One a, One b) { return float(a) symbol float(b); }

#ifdef __CUDACC__
#define GPULAB_NARROW_ON_GPU(T)                                             \
  inline T atomicAdd(T* address, T value) {                                 \
    return gpulab_emulator::atomic(address, gpulab_emulator::Atomic::sum,   \
                                   [value](T old) { return old + value; }); \
  }
#else
#define GPULAB_NARROW_ON_GPU(T)
#endif

// `word` and `pair` are as the conversions spell the two types.
#define GPULAB_NARROW_FUNCTIONS(One, Two, word, pair)                                    \
  inline One __float2##word(float a) { return a; }                                       \
  inline One __float2##word##_rn(float a) { return a; }                                  \
  inline One __double2##word(double a) { return a; }                                     \
  inline One __int2##word##_rn(int a) { return a; }                                      \
  inline float __##word##2float(One a) { return a; }                                     \
  inline int __##word##2int_rn(One a) { return static_cast<int>(nearbyintf(a)); }        \
  inline int __##word##2int_rz(One a) { return static_cast<int>(float(a)); }             \
  inline unsigned short __##word##_as_ushort(One a) { return a.bits; }                   \
  inline One __ushort_as_##word(unsigned short a) { return __builtin_bit_cast(One, a); } \
  inline Two make_##pair(One low, One high) { return {low, high}; }                      \
  inline Two __halves2##pair(One low, One high) { return {low, high}; }                  \
  inline Two __##word##2##pair(One a) { return {a, a}; }                                 \
  inline Two __float2##pair##_rn(float a) { return {a, a}; }                             \
  inline Two __floats2##pair##_rn(float low, float high) { return {low, high}; }         \
  inline Two __float22##pair##_rn(float2 a) { return {a.x, a.y}; }                       \
  inline float2 __##pair##2float2(Two a) { return {a.x, a.y}; }                          \
  inline One __low2##word(Two a) { return a.x; }                                         \
  inline One __high2##word(Two a) { return a.y; }                                        \
  inline float __low2float(Two a) { return a.x; }                                        \
  inline float __high2float(Two a) { return a.y; }                                       \
  inline Two __lowhigh2highlow(Two a) { return {a.y, a.x}; }                             \
  inline One __hfma(One a, One b, One c) { return double(a) * double(b) + double(c); }   \
  inline Two __hfma2(Two a, Two b, Two c) {                                              \
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};                               \
  }                                                                                      \
  inline bool __hisnan(One a) { return __builtin_isnan(float(a)); }                      \
  inline int __hisinf(One a) { return __builtin_isinf_sign(float(a)); }                  \
  GPULAB_NARROW_BINARY(One, Two, __hadd, __hadd2, a + b)                                 \
  GPULAB_NARROW_BINARY(One, Two, __hsub, __hsub2, a - b)                                 \
  GPULAB_NARROW_BINARY(One, Two, __hmul, __hmul2, (a * b))                               \
  GPULAB_NARROW_BINARY(One, Two, __hdiv, __h2div, a / b)                                 \
  GPULAB_NARROW_BINARY(One, Two, __hmax, __hmax2, fmaxf(a, b))                           \
  GPULAB_NARROW_BINARY(One, Two, __hmin, __hmin2, fminf(a, b))                           \
  GPULAB_NARROW_UNARY(One, Two, __hneg, __hneg2, -a)                                     \
  GPULAB_NARROW_UNARY(One, Two, __habs, __habs2, fabsf(a))                               \
  GPULAB_NARROW_UNARY(One, Two, hsqrt, h2sqrt, sqrtf(a))                                 \
  GPULAB_NARROW_UNARY(One, Two, hrsqrt, h2rsqrt, 1 / sqrtf(a))                           \
  GPULAB_NARROW_UNARY(One, Two, hrcp, h2rcp, 1 / float(a))                               \
  GPULAB_NARROW_UNARY(One, Two, hexp, h2exp, expf(a))                                    \
  GPULAB_NARROW_UNARY(One, Two, hlog, h2log, logf(a))                                    \
  GPULAB_NARROW_UNARY(One, Two, hsin, h2sin, sinf(a))                                    \
  GPULAB_NARROW_UNARY(One, Two, hcos, h2cos, cosf(a))                                    \
  GPULAB_NARROW_UNARY(One, Two, htanh, h2tanh, tanhf(a))                                 \
  GPULAB_NARROW_TEST(One, __heq, ==)                                                     \
  GPULAB_NARROW_TEST(One, __hne, !=)                                                     \
  GPULAB_NARROW_TEST(One, __hlt, <)                                                      \
  GPULAB_NARROW_TEST(One, __hle, <=)                                                     \
  GPULAB_NARROW_TEST(One, __hgt, >)                                                      \
  GPULAB_NARROW_TEST(One, __hge, >=)                                                     \
  GPULAB_NARROW_ON_GPU(One)                                                              \
  GPULAB_NARROW_ON_GPU(Two)
// NOLINTEND(bugprone-macro-parentheses)

using __half = gpulab_emulator::Narrow<gpulab_emulator::HalfFormat>;
using __half2 = gpulab_emulator::NarrowPair<gpulab_emulator::HalfFormat>;
using __nv_bfloat16 = gpulab_emulator::Narrow<gpulab_emulator::BfloatFormat>;
using __nv_bfloat162 = gpulab_emulator::NarrowPair<gpulab_emulator::BfloatFormat>;
using half = __half;
using half2 = __half2;
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

GPULAB_NARROW_FUNCTIONS(__half, __half2, half, half2)
GPULAB_NARROW_FUNCTIONS(__nv_bfloat16, __nv_bfloat162, bfloat16, bfloat162)
