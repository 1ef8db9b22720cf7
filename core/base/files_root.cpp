#include "base/files_root.hpp"

#include "base/places.hpp"

namespace gpulab {
namespace {

// Starts with ".." if it is outside.
fs::path way_from_root(const fs::path& root, const fs::path& path) {
  return fs::absolute(path.empty() ? "." : path).lexically_normal().lexically_relative(root);
}

}  // namespace

bool is_in_files_root(const fs::path& path) {
  const auto root = environment(files_root_variable);
  return root && *way_from_root(*root, path).begin() != "..";
}

fs::path path_from(const fs::path& base, const fs::path& name) {
  const auto root = environment(files_root_variable);
  if (!root || !is_in_files_root(base)) return base / name;
  // The system reads a name only up to a null character.
  const fs::path whole = "/" / way_from_root(*root, base) / std::string_view(name.c_str());
  return *root / whole.lexically_normal().relative_path();
}

}  // namespace gpulab
