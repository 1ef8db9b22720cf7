// Thrust's function objects, its placeholders, and its random numbers.
#pragma once

#include "../../parts/rare_arithmetic.h"
#include "../cuda_std.h"

namespace thrust {

using std::plus, std::minus, std::multiplies, std::divides, std::modulus, std::negate,
    std::equal_to, std::not_equal_to, std::less, std::greater, std::less_equal, std::greater_equal,
    std::logical_and, std::logical_or, std::logical_not, std::bit_and, std::bit_or, std::bit_xor,
    std::not_fn, std::min, std::max, cuda::minimum, cuda::maximum;

template <class T = void>
struct square {
  template <class Value>
  constexpr Value operator()(const Value& value) const {
    return value * value;
  }
};

template <class T = void>
struct identity : cuda::std::identity {};
template <class Argument, class Result>
struct GPULAB_RETIRED(unary_function) unary_function {};
template <class First, class Second, class Result>
struct GPULAB_RETIRED(binary_function) binary_function {};

template <class Function>
auto make_zip_function(Function function) {
  return [=](auto&& values) mutable -> decltype(auto) { return std::apply(function, values); };
}

namespace placeholders {

template <class Function>
struct Expression : Function {};

template <class Function>
constexpr Expression<Function> expression_of(Function function) {
  return {function};
}
template <class Function>
constexpr auto operand_of(Expression<Function> expression) {
  return expression;
}
template <class T>
constexpr auto operand_of(T constant) {
  return [constant](auto&&...) { return constant; };
}

template <class T>
inline constexpr bool is_expression = false;
template <class Function>
inline constexpr bool is_expression<Expression<Function>> = true;

template <size_t Number>
struct Argument {
  template <class... Values>
  decltype(auto) operator()(Values&&... values) const {
    return std::get<Number>(std::tie(values...));
  }
};

inline constexpr Expression<Argument<0>> _1;
inline constexpr Expression<Argument<1>> _2;

// NOLINTBEGIN(bugprone-macro-parentheses): an operator
#define GPULAB_PLACEHOLDER_OPERATOR(symbol)                                                   \
  template <class A, class B, class = std::enable_if_t<is_expression<A> || is_expression<B>>> \
  auto operator symbol(A a, B b) {                                                            \
    return expression_of([left = operand_of(a), right = operand_of(b)](auto&&... values) {    \
      return left(values...) symbol right(values...);                                         \
    });                                                                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)
GPULAB_PLACEHOLDER_OPERATOR(+)
GPULAB_PLACEHOLDER_OPERATOR(-)
GPULAB_PLACEHOLDER_OPERATOR(*)
GPULAB_PLACEHOLDER_OPERATOR(/)
GPULAB_PLACEHOLDER_OPERATOR(%)
GPULAB_PLACEHOLDER_OPERATOR(<)
GPULAB_PLACEHOLDER_OPERATOR(>)
GPULAB_PLACEHOLDER_OPERATOR(<=)
GPULAB_PLACEHOLDER_OPERATOR(>=)
GPULAB_PLACEHOLDER_OPERATOR(==)
GPULAB_PLACEHOLDER_OPERATOR(!=)
GPULAB_PLACEHOLDER_OPERATOR(&&)
GPULAB_PLACEHOLDER_OPERATOR(||)
GPULAB_PLACEHOLDER_OPERATOR(+=)
GPULAB_PLACEHOLDER_OPERATOR(-=)
GPULAB_PLACEHOLDER_OPERATOR(*=)

}  // namespace placeholders

namespace random {

// Unlike the standard library's, it skips ahead in few steps: each thread of a kernel does that.
class minstd_rand {
 public:
  using result_type = std::uint32_t;
  static constexpr result_type min = 1, max = 2147483646;

  explicit minstd_rand(result_type value = 1) { seed(value); }
  void seed(result_type value) { state_ = value % modulus == 0 ? 1 : value % modulus; }
  result_type operator()() { return state_ = state_ * multiplier % modulus; }
  void discard(unsigned long long count) {
    for (std::uint64_t power = multiplier; count > 0; count /= 2, power = power * power % modulus) {
      if (count % 2 == 1) state_ = state_ * power % modulus;
    }
  }

 private:
  static constexpr std::uint64_t multiplier = 48271, modulus = 2147483647;
  std::uint64_t state_ = 1;
};

using default_random_engine = minstd_rand;

template <class T = double>
class uniform_real_distribution {
 public:
  explicit uniform_real_distribution(T low = 0, T high = 1) : low_(low), high_(high) {}
  T operator()(minstd_rand& engine) const {
    return static_cast<T>(engine() - minstd_rand::min) /
               (1 + static_cast<T>(minstd_rand::max - minstd_rand::min)) * (high_ - low_) +
           low_;
  }

 private:
  T low_, high_;
};

template <class T = int>
class uniform_int_distribution {
 public:
  explicit uniform_int_distribution(T low = 0, T high = std::numeric_limits<T>::max())
      : real_(low, high + 1.0) {}
  T operator()(minstd_rand& engine) const { return static_cast<T>(real_(engine)); }

 private:
  uniform_real_distribution<double> real_;
};

template <class T = double>
class normal_distribution {
 public:
  explicit normal_distribution(T mean = 0, T deviation = 1) : mean_(mean), deviation_(deviation) {}
  T operator()(minstd_rand& engine) const {
    return mean_ + deviation_ * static_cast<T>(normcdfinv((engine() - 0.5) / minstd_rand::max));
  }

 private:
  T mean_, deviation_;
};

}  // namespace random

using random::default_random_engine, random::minstd_rand, random::normal_distribution,
    random::uniform_int_distribution, random::uniform_real_distribution;

}  // namespace thrust
