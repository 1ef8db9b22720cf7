#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

namespace gpulab {

// The build folder has the layout of an install, so all is found from the running program.
fs::path install_prefix();
inline fs::path share_folder() { return install_prefix() / "share/gpulab"; }
inline fs::path libexec_folder() { return install_prefix() / "libexec/gpulab"; }

// Compiled modules and measured peaks: $GPULAB_CACHE, or gpulab in the user's cache folder.
fs::path cache_folder();

// Unset and empty are alike.
std::optional<std::string> environment(const char* name);
// A name is looked up in PATH; a path is taken as it is.
std::optional<fs::path> find_program(const std::string& name);

}  // namespace gpulab
