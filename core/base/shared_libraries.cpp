#include "base/shared_libraries.hpp"

#include "base/process.hpp"

namespace gpulab {

std::map<std::string, fs::path> shared_libraries(const fs::path& file) {
  std::map<std::string, fs::path> libraries;
  const Finished ldd = run_command({.arguments = {"ldd", file}, .environment = {{"LC_ALL", "C"}}});
  // Its lines are "NAME => PATH (ADDRESS)" and "NAME => not found".
  constexpr std::string_view arrow_text = " => ";
  for (const auto& line : lines_of(ldd.output)) {
    const std::size_t arrow = line.find(arrow_text);
    const std::string name = trim(line.substr(0, arrow));
    if (arrow == std::string::npos || mentions(name, "/")) continue;
    const std::string rest = line.substr(arrow + arrow_text.size());
    libraries[name] = rest.ends_with("not found") ? "" : rest.substr(0, rest.rfind(" ("));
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
