#include "course/submit.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "course/submission_gaps.hpp"
#include "toolchain/authors_files.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab {
namespace {

constexpr std::uintmax_t largest_handed_in = 20'000'000, largest_submission = 100'000'000;

bool is_handed_in(const fs::path& file) {
  const Strings kinds = {".yaml", ".yml",  ".md",  ".json", ".png",
                         ".jpg",  ".jpeg", ".gif", ".svg",  ".csv"};
  return file.filename() != "handout.md" &&
         (is_source(file) || is_report(file) || has(kinds, lower(file.extension().string())));
}

// Whatever the sources include goes in, by any name and from any folder. Returns its paths from the
// workspace, which may start with "..".
std::set<fs::path> included_by_sources(const fs::path& folder, const Contents& contents) {
  const fs::path top = fs::canonical(folder);
  std::set<fs::path> names;
  for (const auto& [name, bytes] : contents) {
    if (!is_source(name) || names.contains(name)) continue;
    for (const auto& file : with_included_files(top / name))
      names.insert(file.lexically_relative(top));
  }
  return names;
}

void warn_of_absolute_includes(const Contents& contents, const Warn& warn) {
  for (const auto& [name, bytes] : contents) {
    for (const auto& header : is_source(name) ? absolute_includes_of(bytes) : Strings()) {
      warn(
          translatable("{} names {}, which the grader will not have. Copy it into this folder, "
                       "and include it from there.",
                       name, header));
    }
  }
}

// With a header from above the workspace, the zip starts as far up as it must.
Contents from_common_folder(const fs::path& folder, const Contents& contents) {
  const fs::path workspace = fs::canonical(folder);
  std::ptrdiff_t levels = 0;
  for (const auto& [name, bytes] : contents)
    levels = std::max(levels, std::ranges::count(fs::path(name), fs::path("..")));
  fs::path top = workspace;
  for (; levels > 0; --levels) top = top.parent_path();
  Contents moved;
  for (const auto& [name, bytes] : contents)
    moved[(workspace / name).lexically_normal().lexically_relative(top)] = bytes;
  return moved;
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
      warn(translatable("{} is left out: it is over {}.", name, format_bytes(largest_handed_in)));
    } else if (entry->is_regular_file() && is_handed_in(name)) {
      total += entry->file_size();
      if (total > largest_submission)
        throw Error("the files come to over {}. Move old results elsewhere.",
                    format_bytes(largest_submission));
      contents[name] = read_file(entry->path());
    }
  }
  for (const auto& name : included_by_sources(workspace.folder, contents)) {
    if (!contents.contains(name))
      contents[name] = read_file(workspace.folder / name, largest_handed_in);
  }
  for (const std::string& gap : gaps_in_submission(workspace, contents)) warn(gap);
  warn_of_absolute_includes(contents, warn);
  return from_common_folder(workspace.folder, contents);
}

}  // namespace gpulab
