// What a new workspace holds.
#pragma once

#include "plugin/catalog.hpp"

namespace gpulab {

struct Started {
  Strings written, kept;
};

// Writes the files that the folder lacks, and changes none that it has.
Started start_workspace(const LabPointer& lab, const fs::path& folder);

}  // namespace gpulab
