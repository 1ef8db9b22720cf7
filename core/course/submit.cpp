#include "course/submit.hpp"

#include "base/error.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

constexpr std::uintmax_t largest_handed_in = 20'000'000, largest_submission = 100'000'000;

bool is_report(const fs::path& file) {
  return has(Strings{".pdf", ".html"}, file.extension()) || file.filename() == "report.md";
}

bool is_handed_in(const fs::path& file) {
  const Strings kinds = {".yaml", ".yml", ".md", ".json", ".png", ".jpg", ".svg", ".csv"};
  return file.filename() != "handout.md" &&
         (is_source(file) || is_report(file) || has(kinds, lower(file.extension().string())));
}

void warn_of_gaps(const Workspace& workspace, const Contents& contents, const Warn& warn) {
  std::optional<fs::file_time_type> reported;
  for (const auto& [name, bytes] : contents) {
    if (is_report(name))
      reported = std::max(reported, std::optional(fs::last_write_time(workspace.folder / name)));
  }
  if (!reported)
    warn("There is no report. `gpulab run`, then `gpulab report -o report.pdf`, writes one.");
  for (const auto& task : workspace.tasks) {
    const auto found = contents.find(task.file_name());
    const fs::path starter = workspace.lab->folder() / "starters" / task.file_name();
    if (found == contents.end()) {
      warn(fmt::format("There is no {}.", task.file_name()));
    } else if (fs::exists(starter) && read_file(starter) == found->second) {
      warn(fmt::format("{} is still the starter.", task.file_name()));
    } else if (reported && fs::last_write_time(workspace.folder / task.file_name()) > *reported) {
      warn(fmt::format("{} has changed since the report was written.", task.file_name()));
    }
  }
}

}  // namespace

Contents submission_of(const Workspace& workspace, const Warn& warn) {
  Contents contents;
  std::uintmax_t total = 0;
  for (fs::recursive_directory_iterator entry(workspace.folder), end; entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(workspace.folder),
                      last = entry->path().filename();
    if (last.starts_with('.') || name == "build" || name == "data") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && is_handed_in(name) &&
               entry->file_size() > largest_handed_in) {
      warn(fmt::format("{} is left out: it is over {}.", name, format_bytes(largest_handed_in)));
    } else if (entry->is_regular_file() && is_handed_in(name)) {
      total += entry->file_size();
      if (total > largest_submission)
        throw Error("the files come to over {}. Move old results elsewhere.",
                    format_bytes(largest_submission));
      contents[name] = read_file(entry->path());
    }
  }
  warn_of_gaps(workspace, contents, warn);
  return contents;
}

}  // namespace gpulab
