#include "toolchain/source_lines.hpp"

#include <sstream>

#include "base/places.hpp"
#include "toolchain/authors_files.hpp"

namespace gpulab {
namespace {

constexpr std::size_t offsets_per_command = 4000;

// A line of what gpulab-lines prints.
struct LineAnswer {
  std::uint64_t offset = 0;
  int line = 0;
  std::string path;
};

std::optional<LineAnswer> parse_line_answer(const std::string& text) {
  LineAnswer answer;
  std::istringstream fields(text);
  fields >> answer.offset >> answer.line >> std::ws;
  if (!std::getline(fields, answer.path)) return std::nullopt;
  return answer;
}

}  // namespace

SourceLines::SourceLines(fs::path module, fs::path source, Confine confine)
    : module_(std::move(module)), source_(std::move(source)), confine_(std::move(confine)) {}

void SourceLines::prefetch(const Frames& offsets) {
  Strings batch;
  for (const auto offset : offsets) {
    const bool is_new = known_.try_emplace(offset).second;
    if (is_new) batch.push_back(std::to_string(offset));
    if (batch.size() == offsets_per_command) look_up(std::exchange(batch, {}));
  }
  if (!batch.empty()) look_up(batch);
}

std::optional<SourceLine> SourceLines::find(const Frames& frames) {
  const std::vector<SourceLine> lines = find_all(frames);
  return lines.empty() ? std::nullopt : std::optional(lines[0]);
}

std::vector<SourceLine> SourceLines::find_all(const Frames& frames) {
  prefetch(frames);
  std::vector<SourceLine> lines;
  for (const auto offset : frames) append(lines, known_[offset]);
  return lines;
}

void SourceLines::look_up(const Strings& offsets) {
  Command command{.arguments = {libexec_folder() / "gpulab-lines", module_},
                  .output_limit = 16 << 20};
  append(command.arguments, offsets);
  if (confine_) command = confine_(command, {module_});

  for (const auto& text : lines_of(run_command(command, 30).output)) {
    const std::optional<LineAnswer> answer = parse_line_answer(text);
    if (!answer || !is_authors_file(answer->path)) continue;
    known_[answer->offset].push_back(
        {.file = authors_name_for(answer->path), .line = answer->line});
  }
}

std::string SourceLines::authors_name_for(const std::string& path) const {
  constexpr std::string_view beside = "beside/";
  if (path == staged_name(source_)) return source_.filename();
  // With #line, the name can be any text.
  return printable(path.starts_with(beside) ? path.substr(beside.size())
                                            : fs::path(path).lexically_normal().string());
}

}  // namespace gpulab
