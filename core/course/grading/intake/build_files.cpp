#include "course/grading/intake/build_files.hpp"

#include "course/comments.hpp"
#include "course/grading/intake/file_kinds.hpp"
#include "course/grading/intake/handed_in.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab {
namespace {

// Canvas drops folders, and Windows does not mind letter case. So a header that is not where the
// code says is looked for by its name alone, and taken if only one file has that.
const std::string* only_file_named(const std::multimap<std::string, const std::string*>& by_name,
                                   const std::string& header) {
  const std::string name = bare_name(header);
  const auto first = by_name.lower_bound(name);
  if (first == by_name.end() || first->first != name) return nullptr;
  const auto second = std::next(first);
  return second == by_name.end() || second->first != name ? first->second : nullptr;
}

}  // namespace

BuildFiles files_to_build(const Contents& sources, const std::string& path, const Task& task,
                          const Assignment& assignment) {
  const fs::path folder = fs::path(path).parent_path();
  BuildFiles files{.main = folder / task.file_name_for(path), .all = sources};
  files.all[files.main] = sources.at(path);
  std::multimap<std::string, const std::string*> by_name;
  for (const auto& [name, text] : sources) by_name.emplace(bare_name(name), &text);
  for (const std::string& name : task.other_sources()) {
    const std::string found = find_further_file(sources, name, path, assignment).path;
    if (!found.empty()) files.all[folder / name] = sources.at(found);
  }
  for (const auto& [name, text] : assignment.starters) {
    if (!has(assignment.task_files, name)) files.all.try_emplace(folder / name, text);
  }
  for (const auto& [name, text] : assignment.lab_headers) files.all.erase(folder / name);
  Strings reached;
  for (const std::string& name : task.other_sources()) {
    if (files.all.contains(folder / name)) reached.push_back(folder / name);
  }
  reached.push_back(files.main);
  for (std::set<std::string> seen(reached.begin(), reached.end()); !reached.empty();) {
    const fs::path file = reached.back();
    reached.pop_back();
    const auto given = assignment.starters.find(file.filename());
    if (file == files.main || given == assignment.starters.end() ||
        !is_same_code(given->second, files.all.at(file)))
      files.own.push_back(file);
    for (const auto& header : names_included_by(files.all.at(file))) {
      if (assignment.lab_headers.contains(header)) continue;
      fs::path place = (file.parent_path() / header).lexically_normal();
      if (const fs::path other = (folder / header).lexically_normal();
          !files.all.contains(place) && files.all.contains(other))
        place = other;
      const bool is_inside = place.is_relative() && !has(place, "..") && is_code(place);
      const std::string* text = is_inside ? only_file_named(by_name, header) : nullptr;
      if (text) files.all.try_emplace(place, *text);
      if (files.all.contains(place) && seen.insert(place).second) reached.push_back(place);
    }
  }
  return files;
}

}  // namespace gpulab
