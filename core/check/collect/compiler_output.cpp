#include "check/collect/compiler_output.hpp"

#include "base/regex.hpp"
#include "toolchain/authors_files.hpp"

namespace gpulab {
namespace {

constexpr std::size_t longest_line = 1000, longest_message = 400;

CompilerMessage::Level level_named(const std::string& word) {
  if (word == "warning") return CompilerMessage::Level::warning;
  return word == "optimized" ? CompilerMessage::Level::optimized : CompilerMessage::Level::error;
}

}  // namespace

bool CompilerMessage::is_of_ignored_directive() const {
  static const std::regex ignored("ignoring '#pragma (omp|acc|parallel|open(mp|acc))",
                                  std::regex::icase);
  return std::regex_search(text, ignored);
}

std::string CompilerMessage::subject() const {
  static const std::regex named(
      R"(^(\S+): No such file|no member (?:named )?['"](\w+)|['"`]([^'"]+)['"])");
  const std::size_t member = text.find("no member");
  const std::string from = text.substr(member == std::string::npos ? 0 : member);
  std::smatch match;
  return std::regex_search(from, match, named) ? match.str(1) + match.str(2) + match.str(3) : "";
}

std::vector<CompilerMessage> parse_compiler_output(const std::string& printed) {
  if (printed.empty()) return {};
  // GCC writes file:line:column, and NVIDIA's compilers file(line).
  static const std::regex located(
      R"(^(?:In file included from )?(.+?)(?::(\d{1,7})(?::\d+)?[:,]|\((\d{1,7})\):) *)"
      R"((?:(?:fatal |catastrophic )?(error|warning|optimized)(?: #[-\w]+)? ?: (.*))?)");
  static const std::regex unlocated(
      R"((undefined reference to .*|multiple definition of .*)|(?:error|fatal) *: (.*))");
  std::vector<CompilerMessage> messages;
  std::optional<SourceLine> last;
  for (const auto& whole : lines_of(printed)) {
    const std::string line = whole.substr(0, longest_line);
    std::smatch match;
    if (line.starts_with(' ') || line.starts_with("collect2")) continue;
    if (!mentions(line, "undefined reference") && std::regex_search(line, match, located)) {
      const std::string file = match[1];
      if (is_authors_file(file)) last = SourceLine{file, std::stoi(match.str(2) + match.str(3))};
      if (match[4].matched)
        messages.push_back({.level = level_named(match[4]),
                            .text = match.str(5).substr(0, longest_message),
                            .place = last,
                            .file = file});
    } else if (std::regex_search(line, match, unlocated)) {
      messages.push_back({.text = (match.str(1) + match.str(2)).substr(0, longest_message)});
    }
  }
  return messages;
}

}  // namespace gpulab
