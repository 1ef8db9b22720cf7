// What a new workspace holds.
#pragma once

#include "plugin/catalog.hpp"

namespace gpulab {

struct Started {
  Strings written, mended, kept;
  Strings differing;  // data or a handout that is not the lab's, and may be the student's own
};

// Writes the files that the folder lacks. Of those that it has, it changes only paths that tie the
// workspace to one place, and what a new bundle has changed and the student has not.
Started start_workspace(const LabPointer& lab, const fs::path& folder);

}  // namespace gpulab
