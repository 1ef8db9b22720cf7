#include "toolchain/source_lines.hpp"

#include "base/places.hpp"

namespace gpulab {

SourceLines::SourceLines(fs::path module, fs::path source, Confine confine)
    : module_(std::move(module)), source_(std::move(source)), confine_(std::move(confine)) {}

void SourceLines::prefetch(const Frames& offsets) {
  Command command{{"addr2line", "--addresses", "--inlines", "-e", module_}};
  const std::size_t flags = command.arguments.size();
  for (const auto offset : offsets) {
    if (command.arguments.size() < 5000 && known_.try_emplace(offset).second)
      command.arguments.push_back(fmt::format("{:#x}", offset));
  }
  if (command.arguments.size() == flags || !find_program("addr2line")) return;
  std::optional<SourceLine>* wanted = nullptr;
  for (const auto& line :
       lines_of(run_command(confine_ ? confine_(command, {module_}) : command, 30).output)) {
    if (line.starts_with("0x")) wanted = &known_[std::strtoull(line.c_str(), nullptr, 16)];
    const std::size_t colon = line.rfind(':'), beside = line.find("/beside/");
    if (!wanted || *wanted || colon == std::string::npos) continue;
    const auto number = static_cast<int>(std::strtol(line.c_str() + colon + 1, nullptr, 10));
    if (number <= 0) continue;
    if (fs::path(line.substr(0, colon)).filename() == staged_name(source_))
      *wanted = SourceLine{source_.filename(), number};
    if (beside < colon) *wanted = SourceLine{line.substr(beside + 8, colon - beside - 8), number};
  }
}

std::optional<SourceLine> SourceLines::find(const Frames& frames) {
  prefetch(frames);
  for (const auto offset : frames) {
    if (known_[offset]) return known_[offset];
  }
  return std::nullopt;
}

}  // namespace gpulab
