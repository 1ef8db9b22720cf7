#pragma once

#include "plugin/catalog.hpp"

namespace gpulab {

// A lab by its name, its plugin, the folder of a bundle, or its source folder, which is built
// first.
LabPointer open_lab(const std::string& lab, const Warn& warn);

bool is_lab_source(const fs::path& folder);

}  // namespace gpulab
