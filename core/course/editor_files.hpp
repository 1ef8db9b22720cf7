// A workspace's settings for clangd and VS Code. They name this machine's folders.
#pragma once

#include "course/archive.hpp"

namespace gpulab {

Contents editor_files();
// Whether such a file names a copy of gpulab's headers that is not on this machine.
bool names_absent_headers(const std::string& settings);

}  // namespace gpulab
