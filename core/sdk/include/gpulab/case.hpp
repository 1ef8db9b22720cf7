// What a lab's functions work with: one setting of the parameters, its buffers, and random numbers.
#pragma once

#include <gpulab/abi.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <type_traits>

namespace gpulab {
inline namespace sdk {

// Half the distance from 1 to the next value of a type: the most that one rounding changes a value,
// relative to it.
inline constexpr double float_rounding = 0x1p-24;
inline constexpr double double_rounding = 0x1p-53;
inline constexpr double half_rounding = 0x1p-11;
inline constexpr double bfloat16_rounding = 0x1p-8;

// SplitMix64. Each element gets a stream of its own, so any part of a buffer can be filled alone.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream)
      : state_(mix(seed + stream * 0xd1342543de82ef95)) {}
  std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }
  double uniform(double low = 0, double high = 1) {
    return low + (high - low) *
                     (static_cast<double>(static_cast<std::int64_t>(bits() >> 12)) + 0.5) * 0x1p-52;
  }
  // Both ends included.
  std::int64_t integer(std::int64_t low, std::int64_t high) {
    const std::uint64_t width =
        static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) +
                                     (width == 0 ? bits() : bits() % width));
  }

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  std::uint64_t state_;
};

// An expected value and how far an answer may be from it.
struct Near {
  double value;
  double allowed;
};

// The same for a struct. `allowed` is a struct too, or one number: that is for its floating-point
// members, or for all if it has none.
template <class T, class Allowed>
struct NearStruct {
  T value;
  Allowed allowed;
};
template <class T, class Allowed>
NearStruct(T, Allowed) -> NearStruct<T, Allowed>;

// Look up anything that the lab declared: c[n] is a parameter's value, c[x] an input as the variant
// got it.
class Case {
 public:
  explicit Case(const gpulab_case& raw) : raw_(raw) {}

  template <class Handle>
  decltype(auto) operator[](const Handle& handle) const {
    return handle.in(*this);
  }
  // An output as the variant left it.
  template <class Handle>
  auto result(const Handle& buffer) const {
    return buffer.view(raw_.after, *this);
  }
  const gpulab_case& raw() const { return raw_; }

 private:
  const gpulab_case& raw_;
};

// A constant, a parameter, or a function of the case.
template <class T>
class Amount {
 public:
  template <class Source>
  Amount(Source source)
      : get_([source](const Case& c) {
          if constexpr (std::is_arithmetic_v<Source>) {
            return static_cast<T>(source);
          } else if constexpr (std::is_invocable_v<Source, const Case&>) {
            return static_cast<T>(source(c));
          } else {
            return static_cast<T>(c[source]);
          }
        }) {}
  T in(const Case& c) const { return get_(c); }

 private:
  std::function<T(const Case&)> get_;
};

}  // namespace sdk
}  // namespace gpulab
