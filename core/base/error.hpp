#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace gpulab {

// The call or its input is wrong. The message is for a person, and the command ends with status 2.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace gpulab
