// What gpulab has to say, before it is put into words: a phrase, and the values for its gaps.
#pragma once

#include <variant>

#include "toolchain/source_lines.hpp"

namespace gpulab {

struct Phrase;
struct Text;
using Texts = std::vector<Text>;
// A line of the author's, where one is known.
using Place = std::optional<SourceLine>;

struct Text {
  // A string is shown as it is: a name, a number with a fraction, or another program's message.
  // Several texts are a list.
  using Value = std::variant<std::int64_t, std::string, Place, Texts>;

  const Phrase* phrase = nullptr;
  std::vector<Value> values = {};
};

// Its gaps have names, so that a translation may move them. They are filled in the order in which
// the English first has each.
struct Phrase {
  const char* english;
  const char* plural = nullptr;  // taken unless the first value is 1

  template <class... Values>
  Text operator()(const Values&... values) const {
    return {.phrase = this, .values = {value_of(values)...}};
  }

 private:
  template <class T>
  static Text::Value value_of(const T& value) {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_same_v<T, Text>) {
      return Texts{value};
    } else if constexpr (std::is_same_v<T, SourceLine>) {
      return Place(value);
    } else if constexpr (std::is_convertible_v<T, std::string>) {
      return std::string(value);
    } else {
      return value;
    }
  }
};

// In the user's language. Throws if the values do not match the phrase's gaps.
std::string in_words(const Text& text);
// For what is stored.
std::string in_english(const Text& text);
// A line for each.
std::string in_words(const Texts& lines);

}  // namespace gpulab
