#include "report/standing.hpp"

#include "base/translation.hpp"
#include "config/workspace_config.hpp"
#include "config/yaml.hpp"
#include "plugin/catalog.hpp"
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

auto weight_of(const SavedVerdict& verdict) {
  const Json& status = verdict.report.at("status");
  return std::tuple{status == "failed", status == "passed", verdict.report.at("ran_on") == "gpu",
                    is_in_language(verdict.language)};
}

// In another language only its place and its kind can be given.
std::string first_finding_of(const SavedVerdict& verdict) {
  if (is_complete(verdict.report) || verdict.report.at("findings").empty()) return "";
  const Json& finding = verdict.report.at("findings")[0];
  if (!is_in_language(verdict.language))
    return finding.value("kind", "") +
           (finding.contains("line")
                ? fmt::format(" ({}:{})", finding.value("file", ""), finding.value("line", 0))
                : "");
  constexpr std::size_t most_lines = 2;
  Strings lines = split(finding.value("message", ""), "\n");
  lines.resize(std::min(lines.size(), most_lines));
  return join(lines, " ");
}

TaskStanding standing_from(const std::vector<SavedVerdict>& verdicts, const fs::path& workspace) {
  const SavedVerdict& best = *std::ranges::max_element(verdicts, {}, weight_of);
  const auto readable = std::ranges::find_if(verdicts, [&](const SavedVerdict& other) {
    return is_in_language(other.language) && other.report.at("status") == best.report.at("status");
  });
  const fs::path lab_folder = folder_of_lab_for(workspace, best.lab);
  return {.file = best.file(),
          .verdict = best,
          .has_changed = !changed_files(best.files, workspace, workspace).empty(),
          .lab_title = tr_in_lab(lab_folder, best.lab_title),
          .goal = tr_in_lab(lab_folder, best.goal),
          .shortcoming = first_finding_of(readable == verdicts.end() ? best : *readable)};
}

}  // namespace

std::string TaskStanding::text() const {
  if (!verdict) return tr("not checked");
  return has_changed ? tr("changed since it was checked") : verdict_in_brief(verdict->report);
}

std::vector<TaskStanding> standings_in(const fs::path& workspace) {
  if (workspace.empty()) return {};
  std::vector<TaskStanding> standings;
  std::map<std::pair<int, std::string>, std::vector<SavedVerdict>> by_task;
  for (const SavedVerdict& verdict : read_saved_verdicts(workspace))
    by_task[{verdict.place, verdict.task()}].push_back(verdict);
  for (const auto& [task, verdicts] : by_task)
    standings.push_back(standing_from(verdicts, workspace));
  for (const std::string& file : files_listed_in(workspace)) {
    if (std::ranges::count(standings, file, &TaskStanding::file) == 0) standings.push_back({file});
  }
  return standings;
}

}  // namespace gpulab
