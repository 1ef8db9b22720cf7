// The last step in making a file's counted copy, between the compiler and the assembler.
#pragma once

#include <string>
#include <string_view>

namespace gpulab {

// `listing` is GCC's assembly with -dP. In the result the sanitizers' hooks are the counters', and
// each function has its table of instructions.
std::string add_instruction_tables(std::string_view listing);

}  // namespace gpulab
