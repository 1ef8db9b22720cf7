// Zips and tarballs.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/error.hpp"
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

// The archive's own fault, as against the machine's.
class BadArchive : public Error {
 public:
  using Error::Error;
};
class ArchiveOverLimit : public BadArchive {
 public:
  using BadArchive::BadArchive;
};

// How much of an entry is written. With only its name, it is an empty file.
enum class Take : std::uint8_t { whole, name_only, nothing };

struct UnpackOptions {
  std::function<Take(const fs::path& name, double bytes)> take = [](const fs::path&, double) {
    return Take::whole;
  };
  std::string encoding = {};  // of the names that the archive does not mark as UTF-8
};

struct EntryFault {
  fs::path name;
  std::string why;  // a sentence about it
  bool is_damaged = false;
};

// Writes the regular files into the folder; links are passed over. An entry that cannot be written
// as it is costs no other, and is returned. If the archive is damaged or goes past the allowance,
// it throws, and what came before stays.
std::vector<EntryFault> unpack_archive(const fs::path& file, const fs::path& folder,
                                       Allowance& allowance, const UnpackOptions& options = {});

}  // namespace gpulab
