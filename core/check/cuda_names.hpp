// What CUDA has, and what it once had. That tells a feature which the emulator lacks from a slip of
// the pen.
#pragma once

#include <optional>
#include <string>

namespace gpulab {

bool is_cuda_name(const std::string& name);
// `path` is as an #include has it.
bool is_cuda_header(const std::string& path);
// What to write instead, if a compiler's error about `name` comes from code that older toolkits
// took.
std::optional<std::string> advice_on_old_code(const std::string& name, const std::string& error);

}  // namespace gpulab
