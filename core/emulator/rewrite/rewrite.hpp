// From CUDA to C++ that calls the emulator. Every token stays on its line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gpulab {

// What the first copy of a file is for.
enum class Hooks : std::uint8_t { checking, counting };

struct Rewritten {
  std::string checked;
  // Empty if the file has a variable on the GPU that two copies of its code could not share.
  std::string unchecked;
  std::string errors;  // as a compiler prints them; the code is of no use if there are any
};

// `text` has been preprocessed, so that launches and qualifiers in macros are seen.
Rewritten rewrite_cuda(std::string_view text, std::string_view precompiled = {},
                       Hooks hooks = Hooks::checking);

}  // namespace gpulab
