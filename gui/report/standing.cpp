#include "report/standing.hpp"

#include "base/translation.hpp"
#include "config/workspace_config.hpp"
#include "config/yaml.hpp"
#include "work/changes.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

// An earlier version that is only timed has a `file` and a `task`, and is not among these.
Strings files_listed_in(const fs::path& workspace) {
  if (!lies_within(workspace_config(workspace), workspace)) return {};
  try {
    const Yaml config = read_yaml(workspace_config(workspace));
    Strings files;
    for (const Yaml* source : config.list_at("sources")) {
      if (source->kind == Yaml::Kind::scalar)
        files.push_back(fs::path(source->text).lexically_normal());
    }
    return files;
  } catch (const Error&) {
    return {};  // `gpulab run` says what is wrong with it
  }
}

}  // namespace

std::string TaskStanding::text() const {
  if (!verdict) return tr("not checked");
  return has_changed ? tr("changed since it was checked") : verdict_in_brief(verdict->report);
}

std::vector<TaskStanding> standings_in(const fs::path& workspace) {
  if (workspace.empty()) return {};
  std::vector<TaskStanding> standings;
  for (const SavedVerdict& verdict : read_saved_verdicts(workspace))
    standings.push_back(
        {verdict.file(), verdict, !changed_files(verdict.files, workspace, workspace).empty()});
  for (const std::string& file : files_listed_in(workspace)) {
    if (std::ranges::count(standings, file, &TaskStanding::file) == 0) standings.push_back({file});
  }
  return standings;
}

}  // namespace gpulab
