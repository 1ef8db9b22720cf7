#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plugin/element.hpp"

namespace gpulab {

// The declaration of a lab's function, taken apart.
struct Signature {
  struct Type {
    std::string type = "void";  // without const, * and &
    bool pointer = false;
    // Of the value or what it points to, where the type's name is a usual one.
    std::optional<Element> element = {};
  };
  struct Argument : Type {
    std::string name;
  };

  bool returns_value() const { return result.type != "void" || result.pointer; }

  std::string text, function;
  std::vector<Argument> arguments;
  Type result = {};
};

Signature parse_signature(const std::string& text);

// As uchar4.
bool is_cuda_vector(const std::string& type);

}  // namespace gpulab
