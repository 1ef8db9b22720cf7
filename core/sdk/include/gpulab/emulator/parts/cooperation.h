// How threads work together: barriers, warp functions and atomics.
#pragma once

#include <type_traits>

#include "engine.h"

inline constexpr int warpSize = 32;

inline void __syncthreads() { gpulab_emulator::barrier(false); }
inline int __syncthreads_count(int vote) { return gpulab_emulator::barrier(vote != 0); }
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
inline void __threadfence() { gpulab_emulator::fence(); }
inline void __threadfence_block() { gpulab_emulator::fence(); }
inline void __threadfence_system() { gpulab_emulator::fence(); }
inline void __nanosleep(unsigned) {}
inline long long clock64() { return gpulab_emulator::multiprocessor_clock(); }
[[noreturn]] inline void __trap() { gpulab_emulator::trap(); }

namespace gpulab_emulator {

template <class T>
using Bits = std::conditional_t<(sizeof(T) > 2),
                                std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>,
                                std::conditional_t<sizeof(T) == 2, std::uint16_t, std::uint8_t>>;

inline int lane_id() {
  return static_cast<int>(((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) %
                          warpSize);
}

// `lane` is within the caller's group of `width` lanes. Outside it, the caller keeps its own value.
template <class T>
T shuffle(unsigned mask, T value, int lane, int width) {
  const int from = lane >= 0 && lane < width ? (lane_id() & -width) + lane : lane_id();
  return __builtin_bit_cast(
      T, static_cast<Bits<T>>(
             warp_collective(Collective::shuffle, mask, __builtin_bit_cast(Bits<T>, value), from)));
}

// Unchecked blocks may run side by side, so there it must be truly atomic.
template <class T, class Change>
GPULAB_INTRINSIC T perform_atomic(T* address, Atomic sort, Change change) {
  if constexpr (is_checked) {
    const T old =
        __builtin_bit_cast(T, static_cast<Bits<T>>(begin_atomic(address, sizeof(T), sort)));
    end_atomic(address, sizeof(T), __builtin_bit_cast(Bits<T>, change(old)));
    return old;
  } else {
    T old = *address;
    for (T changed = change(old); !__atomic_compare_exchange(address, &old, &changed, true,
                                                             __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);)
      changed = change(old);
    return old;
  }
}

template <class T, class Change>
T atomic(T* address, Atomic sort, Change change) {
  if constexpr (is_counted && std::is_integral_v<T>) {
    const bool adds_one = sort == Atomic::sum && change(T{0}) == 1;
    const bool is_known = __builtin_constant_p(adds_one);
    announce_atomic(address, sizeof(T),
                    is_known && adds_one ? AtomicUpdate::increment : AtomicUpdate::integer);
  } else if constexpr (is_counted) {
    announce_atomic(address, sizeof(T), AtomicUpdate::real);
  }
  return perform_atomic(address, sort, change);
}

}  // namespace gpulab_emulator

inline void __syncwarp(unsigned mask = ~0U) {
  warp_collective(gpulab_emulator::Collective::sync, mask);
}
inline unsigned __activemask() { return warp_collective(gpulab_emulator::Collective::active, 0); }
inline unsigned __ballot_sync(unsigned mask, int vote) {
  return warp_collective(gpulab_emulator::Collective::ballot, mask, vote != 0);
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
  return warp_collective(gpulab_emulator::Collective::match, mask,
                         __builtin_bit_cast(gpulab_emulator::Bits<decltype(+value)>, +value));
}

template <class T>
GPULAB_INTRINSIC auto __shfl_sync(unsigned mask, T value, int lane, int width = warpSize) {
  return gpulab_emulator::shuffle(mask, +value, lane & (width - 1), width);
}

template <class T>
GPULAB_INTRINSIC auto __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  return gpulab_emulator::shuffle(
      mask, +value, gpulab_emulator::lane_id() % width - static_cast<int>(delta % warpSize), width);
}

template <class T>
GPULAB_INTRINSIC auto __shfl_down_sync(unsigned mask, T value, unsigned delta,
                                       int width = warpSize) {
  return gpulab_emulator::shuffle(
      mask, +value, gpulab_emulator::lane_id() % width + static_cast<int>(delta % warpSize), width);
}

// A lane may read from an earlier group, but not from a later one.
template <class T>
GPULAB_INTRINSIC auto __shfl_xor_sync(unsigned mask, T value, int lanes, int width = warpSize) {
  const int self = gpulab_emulator::lane_id(), other = (self ^ lanes) % warpSize;
  return gpulab_emulator::shuffle(mask, +value, other / width > self / width ? self : other,
                                  warpSize);
}

// Plain overloads, as CUDA's are, so that a file may add its own for other types.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define GPULAB_ATOMIC(name, T, sort, result)                                                 \
  inline T name(T* address, T value) {                                                       \
    return gpulab_emulator::atomic(address, gpulab_emulator::Atomic::sort,                   \
                                   [value]([[maybe_unused]] T old) -> T { return result; }); \
  }                                                                                          \
  inline T name##_block(T* address, T value) { return name(address, value); }                \
  inline T name##_system(T* address, T value) { return name(address, value); }

#define GPULAB_INTEGER_ATOMICS(T)                                                         \
  GPULAB_ATOMIC(atomicAdd, T, sum, old + value)                                           \
  GPULAB_ATOMIC(atomicExch, T, exchange, value)                                           \
  GPULAB_ATOMIC(atomicMin, T, choice, value < old ? value : old)                          \
  GPULAB_ATOMIC(atomicMax, T, choice, value > old ? value : old)                          \
  GPULAB_ATOMIC(atomicAnd, T, choice, (old & value))                                      \
  GPULAB_ATOMIC(atomicOr, T, choice, old | value)                                         \
  GPULAB_ATOMIC(atomicXor, T, sum, old ^ value)                                           \
  inline T atomicCAS(T* address, T expected, T value) {                                   \
    return gpulab_emulator::atomic(address, gpulab_emulator::Atomic::compare,             \
                                   [=](T old) { return old == expected ? value : old; }); \
  }                                                                                       \
  inline T atomicCAS_block(T* address, T expected, T value) {                             \
    return atomicCAS(address, expected, value);                                           \
  }                                                                                       \
  inline T atomicCAS_system(T* address, T expected, T value) {                            \
    return atomicCAS(address, expected, value);                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

GPULAB_INTEGER_ATOMICS(int)
GPULAB_INTEGER_ATOMICS(unsigned)
GPULAB_INTEGER_ATOMICS(unsigned long long)
GPULAB_ATOMIC(atomicAdd, float, sum, old + value)
GPULAB_ATOMIC(atomicAdd, double, sum, old + value)
GPULAB_ATOMIC(atomicExch, float, exchange, value)
GPULAB_ATOMIC(atomicSub, int, sum, old - value)
GPULAB_ATOMIC(atomicSub, unsigned, sum, old - value)
GPULAB_ATOMIC(atomicMin, long long, choice, value < old ? value : old)
GPULAB_ATOMIC(atomicMax, long long, choice, value > old ? value : old)
GPULAB_ATOMIC(atomicInc, unsigned, sum, old >= value ? 0 : old + 1)
GPULAB_ATOMIC(atomicDec, unsigned, sum, old == 0 || old > value ? value : old - 1)
