// From C or C++ with OpenACC and OpenMP to code that calls the emulator. Every token stays on its
// line.
#pragma once

#include "emulator/rewrite/directives/calls.hpp"

namespace gpulab {

struct RewrittenDirectives {
  std::string code;
  std::string errors;  // as a compiler prints them; the code is of no use if there are any
};

// `text` has been preprocessed, with both kinds of directive switched on.
RewrittenDirectives rewrite_directives(std::string_view text, Language language);

}  // namespace gpulab
