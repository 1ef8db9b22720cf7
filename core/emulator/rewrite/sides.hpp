// To g++ all functions are alike. These are the rules about the host's and the GPU's that nvcc
// would enforce.
#pragma once

#include <string>

#include "emulator/rewrite/outline.hpp"

namespace gpulab {

// "file:line: error: message", as a compiler prints it.
std::string error_at(const Token& token, std::string_view message);

// One such line for each sure use across the sides, and for each thing in GPU code that is not
// emulated.
std::string errors_of_sides(const Tokens& tokens, const std::vector<Declaration>& declarations);

// Whether <<< starts here, with or without spaces in it.
bool opens_launch(const Tokens& tokens, std::size_t t);

}  // namespace gpulab
