#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plugin/element.hpp"

namespace gpulab {

// The declaration of a lab's function, taken apart.
struct Signature {
  struct Argument {
    std::string name;
    bool pointer = false;
    // Of the value or what it points to, where the type's name is a usual one.
    std::optional<Element> element;
  };
  std::string text, function;
  std::vector<Argument> arguments;
};

Signature parse_signature(const std::string& text);

}  // namespace gpulab
