// Zips and tarballs.
#pragma once

#include <map>
#include <string>

#include "base/files.hpp"

namespace gpulab {

// A file's path inside an archive, and its bytes. One that starts with #! is marked as a program.
using Contents = std::map<std::string, std::string>;

// A .tar.gz if the name ends so, and else a zip.
void write_archive(const fs::path& file, const Contents& contents);

}  // namespace gpulab
