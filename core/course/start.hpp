// What a new workspace holds.
#pragma once

#include "plugin/catalog.hpp"

namespace gpulab {

struct Started {
  Strings written, mended, kept;
};

// Writes the files that the folder lacks. In those that it has, it changes only the paths that
// tie the workspace to one place.
Started start_workspace(const LabPointer& lab, const fs::path& folder);

}  // namespace gpulab
