#include "emulator/listing/rtl.hpp"

#include <charconv>

#include <algorithm>

namespace gpulab {
namespace {

class RtlParser {
 public:
  explicit RtlParser(std::string_view text) : rest_(text) {}

  Rtl expression(int depth) {
    constexpr int deepest = 100;
    Rtl rtl;
    take(1);
    rtl.code = take_until(" \n/:()");
    rtl.flags = take_until(" \n:()");
    if (rest_.starts_with(':')) rtl.mode = take_until(" \n()").substr(1);
    while (!rest_.empty() && rest_[0] != ')') {
      if (rest_.starts_with("(\"")) {
        take(2);
        rtl.word = take_through("\")");
      } else if (rest_[0] == '(' && depth < deepest) {
        rtl.operands.push_back(expression(depth + 1));
      } else if (rest_[0] == '[' && !rest_.starts_with("[\n")) {
        rtl.notes = take_brackets();
      } else if (rest_[0] == '<') {
        take(rest_.find(">)"));  // a declaration, which is the last in its parentheses
        take(1);
      } else if (rest_[0] == '"') {
        take(1);
        take_through("\"");
      } else if (const std::string_view word = take_until(" \n#()[]"); word.empty()) {
        take(1);
      } else if (rtl.word.empty()) {
        rtl.word = word;
      }
    }
    take(1);
    return rtl;
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_until(std::string_view ends) { return take(rest_.find_first_of(ends)); }
  std::string_view take_through(std::string_view end) {
    const std::string_view taken = take(rest_.find(end));
    take(end.size());
    return taken;
  }

  std::string_view take_brackets() {
    take(1);
    std::size_t end = 0;
    for (int open = 1; end < rest_.size(); ++end) {
      if (rest_[end] == '[') ++open;
      if (rest_[end] == ']' && --open == 0) break;
    }
    const std::string_view inside = take(end);
    take(1);
    return inside;
  }

  std::string_view rest_;
};

}  // namespace

int Rtl::number() const {
  int value = 0;
  std::from_chars(word.data(), word.data() + word.size(), value);
  return value;
}

const Rtl* Rtl::find(std::string_view wanted) const {
  if (code == wanted) return this;
  for (const Rtl& operand : operands) {
    if (const Rtl* found = operand.find(wanted)) return found;
  }
  return nullptr;
}

const Rtl& Rtl::operator[](std::size_t operand) const {
  static const Rtl none;
  return operand < operands.size() ? operands[operand] : none;
}

Rtl parse_rtl(std::string_view text) {
  return RtlParser(text.substr(std::min(text.find('('), text.size()))).expression(0);
}

}  // namespace gpulab
