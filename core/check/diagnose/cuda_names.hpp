// What CUDA has, and what it once had. That tells a feature which the emulator lacks from a slip of
// the pen.
#pragma once

#include "check/wording/phrases.hpp"

namespace gpulab {

bool is_cuda_name(const std::string& name);
// What to write instead, if a compiler's error about `name` comes from code that older toolkits
// took.
std::optional<Text> advice_on_old_code(const std::string& name, const std::string& error);

}  // namespace gpulab
