// Visual Studio's template for CUDA jumps to `Error:` past initializations, which C++ forbids.
#pragma once

#include <string>
#include <string_view>

namespace gpulab {

// Puts braces around what each function's gotos jump over, so that they leave those variables'
// scope. That compiles unless one of them is used after the label. `text` has been preprocessed.
std::string with_jumps_out_of_scope(std::string_view text);

}  // namespace gpulab
