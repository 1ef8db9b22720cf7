// Compile errors whose message does not tell a beginner what to change.
#pragma once

#include "check/collect/compiler_output.hpp"
#include "check/diagnose/diagnosis.hpp"

namespace gpulab {

// The first character outside comments and literals that only looks like C++'s: the full-width
// punctuation of Chinese input methods, in UTF-8 or GBK, or a word processor's quotes and dashes.
std::optional<Diagnosis> find_lookalike(const std::string& file, std::string_view source);

// For an error in CUDA. `code` is the line that it is on.
std::optional<Text> advice_on_slip(const CompilerMessage& error, const std::string& code);

}  // namespace gpulab
