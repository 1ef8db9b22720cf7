// The gaps in a message. One is known by its name, as {variant}, or by its number from 0, as {}.
#pragma once

#include <map>
#include <string>

#include "base/text.hpp"

namespace gpulab {

using GapValues = std::map<std::string, std::string>;

// A message cut at its gaps. There is one more piece of text than there are gaps.
struct Gaps {
  explicit Gaps(std::string_view message);
  // A gap with no value stays as it is written. What a value holds is not looked at again.
  std::string filled(const GapValues& values) const;

  Strings pieces, names;
};

inline std::string fill_in(std::string_view message, const GapValues& values) {
  return Gaps(message).filled(values);
}

}  // namespace gpulab
