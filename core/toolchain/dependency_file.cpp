#include "toolchain/dependency_file.hpp"

namespace gpulab {

Strings parse_dependency_file(std::string_view rule) {
  const std::size_t colon = rule.find(':');
  if (colon == std::string_view::npos) return {};

  Strings files(1);
  for (std::size_t at = colon + 1; at < rule.size(); ++at) {
    const std::string_view pair = rule.substr(at, 2);
    const bool is_escape = pair == "\\ " || pair == "\\\t" || pair == "\\#" || pair == "$$";
    const bool is_separator = pair == "\\\n" || pair[0] == ' ' || pair[0] == '\n';
    if (is_escape) {
      files.back() += pair[1];
      ++at;
    } else if (is_separator) {
      files.emplace_back();
    } else {
      files.back() += pair[0];
    }
  }
  std::erase(files, "");
  return files;
}

}  // namespace gpulab
