// A job from another machine has its files in a folder that stands for that machine's /. Every path
// that the job's author could write is resolved here, so that it means what it meant there and
// cannot lead out.
#pragma once

#include "base/files.hpp"

namespace gpulab {

// Names that folder. It is a variable, so that it reaches the jobs of a Slurm array.
inline constexpr const char* files_root_variable = "GPULAB_FILES_ROOT";

bool is_in_files_root(const fs::path& path);
// `base / name`. If `base` is in that folder, then "/" and ".." go no higher than it.
fs::path path_from(const fs::path& base, const fs::path& name);

}  // namespace gpulab
