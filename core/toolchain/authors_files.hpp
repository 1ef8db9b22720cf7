#pragma once

#include <string_view>

#include "base/files.hpp"

namespace gpulab {

// Whether a path, as a compiler prints it during a build, names a file that the variant's author
// can change: the source, a header beside it, or one found by an absolute path or through CPATH.
// gpulab's files, the system's, the compilers' and the CUDA toolkit's are not.
bool is_authors_file(std::string_view path);

// By its extension.
bool is_source(const fs::path& file);

}  // namespace gpulab
