#include "base/shared_libraries.hpp"

#include "base/process.hpp"

namespace gpulab {

std::map<std::string, fs::path> shared_libraries(const fs::path& file) {
  std::map<std::string, fs::path> libraries;
  for (const auto& line : lines_of(run_command({{"ldd", file}, {}, {{"LC_ALL", "C"}}}).output)) {
    const std::size_t arrow = line.find(" => ");
    const std::string name = trim(line.substr(0, arrow));
    if (arrow == std::string::npos || mentions(name, "/")) continue;
    libraries[name] =
        line.ends_with("not found") ? "" : line.substr(arrow + 4, line.rfind(" (") - arrow - 4);
  }
  return libraries;
}

Strings missing_libraries(const fs::path& file) {
  Strings missing;
  for (const auto& [name, path] : shared_libraries(file)) {
    if (path.empty()) missing.push_back(name);
  }
  return missing;
}

}  // namespace gpulab
