#include "remote/lab_identity.hpp"

namespace gpulab::remote {

Contents files_of(const Lab& lab) {
  Contents files = {{lab.name + ".so", read_file(lab.file)}};
  std::error_code no_folder;
  for (const auto& entry : fs::recursive_directory_iterator(lab.folder(), no_folder)) {
    const fs::path name = entry.path().lexically_relative(lab.folder());
    if (entry.is_regular_file() && *name.begin() != "mistakes")
      files[lab.name / name] = read_file(entry);
  }
  return files;
}

std::string whole_hash_of(const Contents& files) {
  std::string listing;
  for (const auto& [name, bytes] : files) listing += sha256(name) + sha256(bytes);
  return sha256(listing);
}

std::string declared_hash_of(const Contents& files) {
  Contents written;
  for (const auto& [name, bytes] : files) {
    if (!name.ends_with(".so") && !mentions(name, "/modules/")) written[name] = bytes;
  }
  return whole_hash_of(written);
}

}  // namespace gpulab::remote
