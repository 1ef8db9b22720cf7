#pragma once

#include "base/files.hpp"

namespace gpulab {

// Once its links are followed. A workspace may be somebody else's, and name any file.
bool lies_within(const fs::path& file, const fs::path& folder);

// A report runs a workspace's code only if this user has started, checked or run it here.
void note_as_own(const fs::path& workspace);
bool is_own(const fs::path& workspace);

}  // namespace gpulab
