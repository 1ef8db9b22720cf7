#include "base/plural_rule.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "base/error.hpp"

namespace gpulab {
namespace {

// Works the value out as it reads, by precedence climbing.
class PluralRule {
 public:
  PluralRule(std::string_view rule, std::uint64_t n) : rest_(rule), n_(n) {}

  std::uint64_t whole() {
    const std::uint64_t value = choice();
    if (!rest_.empty()) refuse();
    return value;
  }

 private:
  using Number = std::uint64_t;
  struct Operator {
    std::string_view sign;
    int precedence;
    Number (*apply)(Number, Number);
  };

  // A sign that starts another comes after it.
  static constexpr std::array<Operator, 11> operators{
      {{"||", 0, [](Number a, Number b) { return Number{a != 0 || b != 0}; }},
       {"&&", 1, [](Number a, Number b) { return Number{a != 0 && b != 0}; }},
       {"==", 2, [](Number a, Number b) { return Number{a == b}; }},
       {"!=", 2, [](Number a, Number b) { return Number{a != b}; }},
       {"<=", 3, [](Number a, Number b) { return Number{a <= b}; }},
       {">=", 3, [](Number a, Number b) { return Number{a >= b}; }},
       {"<", 3, [](Number a, Number b) { return Number{a < b}; }},
       {">", 3, [](Number a, Number b) { return Number{a > b}; }},
       {"+", 4, [](Number a, Number b) { return a + b; }},
       {"-", 4, [](Number a, Number b) { return a - b; }},
       {"%", 5, [](Number a, Number b) { return b == 0 ? 0 : a % b; }}}};

  [[noreturn]] void refuse() const {
    throw Error("its Plural-Forms cannot be read at \"{}\"", rest_);
  }

  bool take(std::string_view sign) {
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  Number operand() {
    if (take("n")) return n_;
    if (take("!")) return Number{operand() == 0};
    Number value = 0;
    if (take("(")) {
      value = choice();
      if (!take(")")) refuse();
      return value;
    }
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    if (error != std::errc()) refuse();
    rest_ = {end, rest_.end()};
    return value;
  }

  Number operation(int least_precedence) {
    for (Number value = operand();;) {
      const auto* next = std::ranges::find_if(
          operators, [&](const Operator& each) { return rest_.starts_with(each.sign); });
      if (next == operators.end() || next->precedence < least_precedence) return value;
      take(next->sign);
      value = next->apply(value, operation(next->precedence + 1));
    }
  }

  Number choice() {
    const Number condition = operation(0);
    if (!take("?")) return condition;
    const Number if_so = choice();
    if (!take(":")) refuse();
    const Number if_not = choice();
    return condition != 0 ? if_so : if_not;
  }

  std::string_view rest_;
  Number n_;
};

}  // namespace

std::size_t plural_form(std::string_view rule, std::int64_t n) {
  constexpr std::size_t longest_rule = 1000;  // which bounds the recursion
  if (rule.size() > longest_rule) throw Error("its Plural-Forms is too long");
  std::string tight(rule);
  std::erase(tight, ' ');
  return PluralRule(tight, static_cast<std::uint64_t>(n)).whole();
}

}  // namespace gpulab
