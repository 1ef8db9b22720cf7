// A file with the task's own name is taken first, in any letter case and in any folder. Failing
// that, one in the task's language that no other task could want. Of several, the one nearest the
// top wins; if two are level and differ, none does, and the instructor must choose.
#include "course/grading/task_file.hpp"

namespace gpulab {
namespace {

fs::path plain_name(const std::string& path) {
  const fs::path name = lower(fs::path(path).filename().string());
  return name.extension() == ".txt" ? name.stem() : name;
}

bool is_named_for(const std::string& path, const Task& task) {
  return plain_name(path) == lower(task.file_name());
}

bool is_in_language(const std::string& path, const Task& task) {
  return has(task.backend == Backend::cuda ? Strings{".cu"} : Strings{".cpp", ".cc", ".cxx", ".c"},
             plain_name(path).extension());
}

Strings paths_where(const Contents& sources, const std::function<bool(const std::string&)>& holds) {
  Strings paths;
  for (const auto& [path, text] : sources) {
    if (holds(path)) paths.push_back(path);
  }
  return paths;
}

// A file in the task's language whose name has the task's in it, or any such file if no other task
// could want it.
Strings misnamed(const Contents& sources, const Task& task, const std::vector<Task>& tasks) {
  const auto is_spare = [&](const std::string& path) {
    return is_in_language(path, task) && std::ranges::none_of(tasks, [&](const Task& other) {
             return is_named_for(path, other);
           });
  };
  const auto hints_at = [](const std::string& path, const Task& meant) {
    return mentions(plain_name(path).stem().string(), lower(meant.name));
  };
  const auto has_rival = [&](const std::string& path, bool by_name) {
    return std::ranges::any_of(tasks, [&](const Task& other) {
      return other.name != task.name && is_in_language(path, other) &&
             (!by_name || hints_at(path, other)) &&
             paths_where(sources, [&](const std::string& own) {
               return is_named_for(own, other);
             }).empty();
    });
  };
  Strings hinting = paths_where(sources, [&](const auto& path) {
    return is_spare(path) && hints_at(path, task) && !has_rival(path, true);
  });
  if (!hinting.empty()) return hinting;
  return paths_where(sources,
                     [&](const auto& path) { return is_spare(path) && !has_rival(path, false); });
}

std::string some_of(Strings paths) {
  constexpr std::size_t most_shown = 6;
  if (paths.size() > most_shown) {
    paths.resize(most_shown);
    paths.back() = "...";
  }
  return join(paths);
}

}  // namespace

TaskFile find_task_file(const Contents& sources, const Task& task, const std::vector<Task>& tasks) {
  const std::string wanted = task.file_name();
  Strings found =
      paths_where(sources, [&](const std::string& path) { return is_named_for(path, task); });
  if (found.empty()) found = misnamed(sources, task, tasks);
  if (found.empty()) {
    const Strings others = paths_where(sources, [&](const std::string& path) {
      return std::ranges::none_of(tasks,
                                  [&](const Task& other) { return is_named_for(path, other); });
    });
    return {.problem = fmt::format("{} is missing{}", wanted,
                                   others.empty() ? "" : "; there is " + some_of(others))};
  }
  // One at the top goes before those in folders below it, which are old versions as a rule.
  const auto rank = [&](const std::string& path) {
    return std::pair{std::ranges::count(path, '/'), fs::path(path).filename() != wanted};
  };
  std::ranges::stable_sort(found, {}, rank);
  const std::string& best = found[0];
  const auto is_rival = [&](const std::string& path) {
    return rank(path) == rank(best) && sources.at(path) != sources.at(best);
  };
  if (std::ranges::any_of(found, is_rival))
    return {.problem = fmt::format("{} is doubled: it could be any of {}", wanted, some_of(found)),
            .is_ambiguous = true};
  if (found.size() > 1)
    return {.path = best,
            .problem =
                fmt::format("{} is doubled: of {}, the first was graded", wanted, some_of(found))};
  if (fs::path(best).filename() != wanted)
    return {.path = best, .problem = fmt::format("{} is misnamed: {} was graded", wanted, best)};
  const fs::path folder = fs::path(best).parent_path();
  const bool is_at_top = folder.empty() || (is_archive(folder) && !folder.has_parent_path());
  return {.path = best,
          .problem = is_at_top ? "" : fmt::format("{} is nested: {} was graded", wanted, best)};
}

}  // namespace gpulab
