// The headers of CUDA's toolkit that the emulator has no stand-in for.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gpulab {

// `name` is as an #include has it.
bool is_toolkit_header(std::string_view name);
// Its name, if the file at this path is one.
std::optional<std::string> toolkit_header_at(std::string_view path);

}  // namespace gpulab
