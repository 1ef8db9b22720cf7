#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// Writes a small working lab under this name, and returns its files. Throws if the folder has any
// of them.
Strings write_new_lab(const std::string& name, const fs::path& folder);

}  // namespace gpulab
