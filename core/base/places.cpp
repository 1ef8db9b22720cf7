#include "base/places.hpp"

#include <unistd.h>

#include <cstdlib>

#include "base/text.hpp"

namespace gpulab {

fs::path install_prefix() {
  static const fs::path prefix = [] {
    const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
    return folder.parent_path().filename() == "libexec" ? folder.parent_path().parent_path()
                                                        : folder.parent_path();
  }();
  return prefix;
}

fs::path cache_folder() {
  if (const auto chosen = environment("GPULAB_CACHE")) return fs::absolute(*chosen);
  const std::string in_home = environment("HOME").value_or("") + "/.cache";
  fs::path folder = fs::path(environment("XDG_CACHE_HOME").value_or(in_home)) / "gpulab";
  std::error_code shown_by_access;
  fs::create_directories(folder, shown_by_access);
  if (access(folder.c_str(), W_OK) == 0) return folder;
  static const TempFolder for_this_command;  // compute nodes often mount the home folder read-only
  return for_this_command.path();
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value && *value ? std::optional<std::string>(value) : std::nullopt;
}

std::optional<fs::path> find_program(const std::string& name) {
  const Strings folders =
      mentions(name, "/") ? Strings{"."} : split(environment("PATH").value_or(""), ":");
  for (const auto& folder : folders) {
    fs::path path = fs::absolute(fs::path(folder) / name);
    if (access(path.c_str(), X_OK) == 0 && !fs::is_directory(path)) return path;
  }
  return std::nullopt;
}

}  // namespace gpulab
