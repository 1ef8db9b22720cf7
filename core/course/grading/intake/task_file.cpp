// A file with the task's own name is taken first, in any letter case and in any folder. Failing
// that, one in the task's language that no other task could want. Of several, the one nearest the
// top wins; if two are level and differ, none does, and the instructor must choose. A starter that
// was never touched gives way to any file that is named after the task.
#include "course/grading/intake/task_file.hpp"

#include "base/translation.hpp"
#include "course/comments.hpp"
#include "course/grading/intake/file_kinds.hpp"
#include "course/grading/intake/handed_in.hpp"

namespace gpulab {
namespace {

bool is_in_language(const fs::path& name, const Task& task) {
  return has(task.backend == Backend::cuda ? Strings{".cu"} : Strings{".cpp", ".cc", ".cxx", ".c"},
             name.extension());
}

bool hints_at(const fs::path& name, const fs::path& task_file) {
  return mentions(name.stem().string(), lower(task_file.stem().string()));
}

// A student's sources, by what they could be for one task.
struct Candidates {
  Strings named, untouched;  // with its name: changed, and still the starter
  Strings hinting, spare;    // in its language: with its name in theirs, and with no task's
  Strings contested;         // with its function, but another task lacks a file too
  Strings others;            // all that have no task's very name
};

Candidates candidates_for(const Contents& sources, const Task& task, const Assignment& assignment) {
  std::set<std::string> names, task_names;
  for (const auto& [path, text] : sources) names.insert(bare_name(path));
  for (const auto& file : assignment.task_files) task_names.insert(lower(file));
  const auto starter = assignment.starters.find(task.file_name());
  const auto is_starter = [&](const std::string& text) {
    return starter != assignment.starters.end() && is_same_code(text, starter->second);
  };
  Candidates found;
  for (const auto& [path, text] : sources) {
    const fs::path name = bare_name(path);
    if (name == lower(task.file_name()))
      (is_starter(text) ? found.untouched : found.named).push_back(path);
    const auto has_it_too = [&](const Task& any) {
      return has(any.other_sources(), fs::path(path).filename().string());
    };
    if (task_names.contains(name) || std::ranges::any_of(assignment.tasks, has_it_too) ||
        assignment.starters.contains(fs::path(path).filename()))
      continue;
    found.others.push_back(path);
    if (!is_in_language(name, task) || is_starter(text)) continue;
    const bool hints_at_other =
        std::ranges::any_of(assignment.task_files, [&](const std::string& other) {
          return other != task.file_name() &&
                 fs::path(other).extension() == fs::path(task.file_name()).extension() &&
                 hints_at(name, other) && !hints_at(lower(task.file_name()), other);
        });
    const bool has_rival = std::ranges::any_of(assignment.tasks, [&](const Task& other) {
      return other.name != task.name && is_in_language(name, other) &&
             !names.contains(lower(other.file_name()));
    });
    if (hints_at_other) continue;
    if (hints_at(name, task.file_name())) {
      found.hinting.push_back(path);
    } else if (!has_rival) {
      found.spare.push_back(path);
    } else if (mentions(text, task.functions[0])) {
      found.contested.push_back(path);
    }
  }
  // A file without the function is tried only if there is nothing better.
  const auto lacks_function = [&](const std::string& path) {
    return !mentions(sources.at(path), task.functions[0]);
  };
  const bool has_better = !found.named.empty() || !found.untouched.empty() ||
                          !std::ranges::all_of(found.hinting, lacks_function) ||
                          !std::ranges::all_of(found.spare, lacks_function);
  if (has_better) {
    std::erase_if(found.hinting, lacks_function);
    std::erase_if(found.spare, lacks_function);
  }
  return found;
}

TaskFile best_of(Strings found, const Contents& sources, const std::string& wanted) {
  // One at the top goes before those in folders below it, which are old versions as a rule.
  const auto rank = [&](const std::string& path) {
    return std::tuple{path.starts_with(earlier_uploads), std::ranges::count(path, '/'),
                      fs::path(path).filename() != wanted};
  };
  std::ranges::stable_sort(found, {}, rank);
  const std::string& best = found[0];
  const auto is_rival = [&](const std::string& path) {
    return rank(path) == rank(best) && sources.at(path) != sources.at(best);
  };
  if (std::ranges::any_of(found, is_rival))
    return {.problem = translatable("{} is doubled: it could be any of {}", wanted, some_of(found)),
            .is_ambiguous = true};
  if (found.size() > 1)
    return {.path = best,
            .problem =
                translatable("{} is doubled: of {}, the first was graded", wanted, some_of(found))};
  if (fs::path(best).filename() != wanted)
    return {.path = best, .problem = translatable("{} is misnamed: {} was graded", wanted, best)};
  const fs::path folder = fs::path(best).parent_path();
  const bool is_at_top = folder.empty() || (is_archive(folder) && !folder.has_parent_path());
  return {.path = best,
          .problem = is_at_top ? "" : translatable("{} is nested: {} was graded", wanted, best)};
}

TaskFile find_first_file(const Contents& sources, const Task& task, const Assignment& assignment) {
  const std::string wanted = task.file_name();
  const Candidates found = candidates_for(sources, task, assignment);
  if (!found.named.empty()) {
    TaskFile best = best_of(found.named, sources, wanted);
    if (best.problem.empty() && !found.hinting.empty())
      best.problem = translatable("{} was graded, and not {}", wanted, some_of(found.hinting));
    return best;
  }
  if (!found.hinting.empty()) return best_of(found.hinting, sources, wanted);
  if (!found.untouched.empty()) {
    // The answer may be under another name, or that file may be anything else.
    if (!found.spare.empty())
      return {.problem = translatable("{} is still the starter, and the answer could be {}", wanted,
                                      some_of(found.spare)),
              .is_ambiguous = true};
    return {.path = found.untouched[0], .problem = translatable("{} is still the starter", wanted)};
  }
  if (!found.spare.empty()) return best_of(found.spare, sources, wanted);
  if (!found.contested.empty())
    return {.problem = translatable("{} is missing, and the answer could be {}", wanted,
                                    some_of(found.contested)),
            .is_ambiguous = true};
  return {.problem = found.others.empty() ? translatable("{} is missing", wanted)
                                          : translatable("{} is missing; there is {}", wanted,
                                                         some_of(found.others))};
}

}  // namespace

Assignment assignment_of(const LabPointer& lab, std::vector<Task> tasks) {
  Assignment assignment{.tasks = std::move(tasks), .lab_headers = lab->headers};
  for (const auto& task : read_lab_file(lab).tasks)
    assignment.task_files.push_back(task.file_name());
  for (const auto& file : list_folder(lab->folder() / "starters")) {
    if (fs::is_regular_file(file)) assignment.starters[file.filename()] = read_file(file);
  }
  return assignment;
}

TaskFile find_further_file(const Contents& sources, const std::string& wanted,
                           const fs::path& first, const Assignment& assignment) {
  if (const std::string beside = first.parent_path() / wanted; sources.contains(beside))
    return {.path = beside};
  Strings known = assignment.task_files, named, spare;
  for (const Task& task : assignment.tasks) append(known, task.other_sources());
  for (const auto& [name, text] : assignment.starters) known.push_back(name);
  for (std::string& name : known) name = lower(name);
  for (const auto& [path, text] : sources) {
    const fs::path name = bare_name(path);
    if (path == first || name.extension() != fs::path(wanted).extension()) continue;
    if (name == lower(wanted) || (!has(known, name) && hints_at(name, wanted)))
      named.push_back(path);
    // With the function in it, it is another version of a task's first file.
    const auto is_defined = [&](const Task& task) {
      return mentions(text, task.functions[0] + '(');
    };
    if (!has(known, name) && std::ranges::none_of(assignment.tasks, is_defined))
      spare.push_back(path);
  }
  if (!named.empty() || !spare.empty())
    return best_of(named.empty() ? spare : named, sources, wanted);
  const bool has_stand_in =
      assignment.starters.contains(wanted) && !has(assignment.task_files, wanted);
  return {.problem =
              has_stand_in
                  ? translatable("{} is missing, so its starter was built in its place", wanted)
                  : translatable("{} is missing", wanted)};
}

TaskFile find_task_file(const Contents& sources, const Task& task, const Assignment& assignment) {
  TaskFile file = find_first_file(sources, task, assignment);
  if (file.path.empty()) return file;
  Strings problems = {file.problem};
  for (const std::string& name : task.other_sources()) {
    const TaskFile further = find_further_file(sources, name, file.path, assignment);
    if (further.is_ambiguous) return further;
    problems.push_back(further.problem);
  }
  for (const auto& [path, text] : sources) {
    const auto own = assignment.lab_headers.find(fs::path(path).filename());
    if (own != assignment.lab_headers.end() && !is_same_code(text, own->second))
      add_once(problems, translatable("{} is changed, and the lab's own was used", own->first));
  }
  std::erase(problems, "");
  file.problem = join(problems, "; ");
  return file;
}

}  // namespace gpulab
