#include "course/workspace.hpp"

#include "base/error.hpp"
#include "config/plan.hpp"
#include "config/yaml.hpp"
#include "course/open_lab.hpp"

namespace gpulab {

const Task& Workspace::task_named(const std::string& name) const {
  const auto found = std::ranges::find_if(tasks, [&](const Task& task) {
    return same_name(task.name, name) || task.file_name() == name;
  });
  if (found == tasks.end())
    throw Error("{} has no task \"{}\". It has: {}.", lab->name, name, join(names_of(tasks)));
  return *found;
}

const Task& Workspace::task_for(const fs::path& file) const {
  const Yaml config = is_workspace(folder) ? read_yaml(workspace_config(folder)) : Yaml();
  for (const Yaml* source : config.list_at("sources")) {
    std::error_code absent;
    if (source->find("task") && source->find("file") &&
        fs::equivalent(folder / source->find("file")->text, file, absent)) {
      return task_named(source->find("task")->text);
    }
  }
  if (const Task* task = task_by_file_name(tasks, file)) return *task;
  throw Error("say which task {} solves, with --task NAME. {} has: {}.", file.filename().string(),
              lab->name, join(names_of(tasks)));
}

Workspace open_workspace(const fs::path& folder, const std::string& lab, const Warn& warn) {
  if (lab.empty() && !is_workspace(folder)) {
    throw Error("{} is not a workspace: it has no run.yaml. `gpulab start LAB` makes one.",
                fs::absolute(folder).lexically_normal().string());
  }
  const LabPointer found = lab.empty() ? read_lab(read_yaml(workspace_config(folder)), folder, warn)
                                       : open_lab(lab, warn);
  return {.folder = folder, .lab = found, .tasks = require_lab_file(found).tasks};
}

fs::path workspace_around(const fs::path& folder) {
  if (is_workspace(folder)) return folder;
  for (fs::path above = fs::weakly_canonical(fs::absolute(folder)); above.has_relative_path();
       above = above.parent_path()) {
    if (is_workspace(above)) return above;
  }
  return folder;
}

}  // namespace gpulab
