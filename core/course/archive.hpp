// Zips and tarballs.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/files.hpp"

namespace gpulab {

// A file's path inside an archive, and its bytes. Scripts and binaries are marked as programs.
using Contents = std::map<std::string, std::string>;

// A .tar.gz if the name ends so, and else a zip.
void write_archive(const fs::path& file, const Contents& contents);

bool is_archive(const fs::path& file);

// How much may still be unpacked. Archives inside archives share one.
struct Allowance {
  double bytes;
  int files;
};

// Writes the regular files that are `wanted` into the folder; links are passed over. Throws if the
// archive is damaged, goes past the allowance, or names a place outside the folder.
void unpack_archive(const fs::path& file, const fs::path& folder, Allowance& allowance,
                    const std::function<bool(const fs::path&)>& wanted);

}  // namespace gpulab
