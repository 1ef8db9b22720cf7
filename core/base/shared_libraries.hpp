#pragma once

#include <map>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// What a program or a library of ours loads, by name. The path is empty for one that this machine
// lacks.
std::map<std::string, fs::path> shared_libraries(const fs::path& file);
Strings missing_libraries(const fs::path& file);

}  // namespace gpulab
