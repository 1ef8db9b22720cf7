// The functions and variables that a CUDA file declares, and on which side each lives.
#pragma once

#include <optional>

#include "emulator/rewrite/tokens.hpp"

namespace gpulab {

struct Declaration {
  std::size_t begin = 0, end = 0;   // tokens; the last is its ; or }
  std::string_view function;        // its name; empty for anything else
  std::optional<std::size_t> body;  // a function's {
  bool member = false, in_unnamed_namespace = false;
  bool kernel = false, device = false, host = false, is_constexpr = false;

  bool on_gpu() const { return kernel || device; }
};

// All that stand in a namespace or a class, in order.
std::vector<Declaration> outline(const Tokens& tokens);

}  // namespace gpulab
