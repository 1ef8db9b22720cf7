#include "cli/checker.hpp"

#include "base/places.hpp"
#include "base/translation.hpp"
#include "cli/host_flag.hpp"
#include "work/confinement.hpp"
#include "work/saved_verdict.hpp"

namespace gpulab {
namespace {

// All but what is found. It is made first, since a file may be saved during its check. None for a
// file that is not the workspace's own for that task.
std::optional<SavedVerdict> circumstances_of(const Workspace& workspace, const Task& task,
                                             const fs::path& file) {
  if (!is_workspace(workspace.folder) ||
      fs::weakly_canonical(fs::absolute(task.file_in(workspace.folder))) !=
          fs::weakly_canonical(fs::absolute(file)))
    return std::nullopt;
  const fs::path lab_folder = workspace.lab->folder();
  return SavedVerdict{
      .place = static_cast<int>(find_named(workspace.tasks, task.name) - workspace.tasks.data()),
      .lab = workspace.lab->name,
      .lab_title = workspace.lab->title,
      .goal = task.help,
      .basis = GPULAB_VERSION + hash_of_text(workspace.lab->file) +
               hash_of_text(lab_folder / "lab.yaml"),
      .language = spoken_language(),
      .files = hashes_of_code(file, task.other_sources())};
}

// What was skipped may be judged on this machine.
std::optional<remote::TaskVerdict> verdict_that_holds(const fs::path& workspace,
                                                      const SavedVerdict& now) {
  for (const SavedVerdict& saved : read_saved_verdicts(workspace)) {
    if (saved.place != now.place || saved.basis != now.basis || !is_in_language(saved.language) ||
        saved.files != now.files || saved.report.at("status") == "skipped")
      continue;
    return remote::TaskVerdict{
        .task = saved.task(),
        .status = saved.report.at("status") == "passed" ? Judgement::passed : Judgement::failed,
        .text = saved.text,
        .json = saved.report};
  }
  return std::nullopt;
}

}  // namespace

void Checker::check(const NamedFiles& chosen, CheckOptions options, const TakeVerdict& take) const {
  const fs::path& folder = chosen.workspace.folder;
  options.pictures = is_workspace(folder) ? folder / "results" : cache_folder() / "pictures";
  if (is_workspace(folder)) note_as_own(folder);
  const bool is_thorough = !options.on && options.most_gpus >= CheckOptions().most_gpus;
  std::vector<std::optional<SavedVerdict>> to_save;
  std::vector<std::optional<remote::TaskVerdict>> known;
  NamedFiles unknown{chosen.workspace, {}};
  for (const auto& [task, file] : chosen.files) {
    const auto& now = to_save.emplace_back(circumstances_of(chosen.workspace, task, file));
    if (!known.emplace_back(only_changed_ && now ? verdict_that_holds(folder, *now) : std::nullopt))
      unknown.files.emplace_back(task, file);
  }
  std::size_t next = 0;
  const auto take_known = [&] {
    for (; next < known.size() && known[next]; ++next) take(*known[next]);
  };
  take_known();
  if (unknown.files.empty()) return;
  check_afresh(unknown, options, [&](const remote::TaskVerdict& verdict) {
    // A pass on one processor alone says less than the report would claim.
    if (auto& saved = to_save.at(next++);
        saved && (is_thorough || verdict.status == Judgement::failed)) {
      saved->text = verdict.text;
      saved->report = verdict.json;
      save_verdict(folder, *saved, !only_changed_);
    }
    take(verdict);
    take_known();
  });
}

void Checker::check_afresh(const NamedFiles& chosen, const CheckOptions& options,
                           const TakeVerdict& take) const {
  ProgressLine line;
  if (std::optional<remote::Host> host = host_) {
    host->on_progress = showing_in_terminal(line);
    remote::check_on(*host, *chosen.workspace.lab,
                     {.files = chosen.to_send(),
                      .on = options.on,
                      .sanitize = options.sanitize,
                      .seed = options.seed,
                      .most_gpus = options.most_gpus,
                      .pictures = {remote::whole_path(options.pictures)},
                      .language = language()},
                     take);
    return;
  }
  if (!machine_) machine_ = probe_machine();
  for (std::size_t f = 0; f < chosen.files.size(); ++f) {
    const auto& [task, file] = chosen.files[f];
    showing_in_terminal(line)({.done = f,
                               .total = chosen.files.size(),
                               .label = translatable("checking {}", file.filename().string())});
    take(remote::verdict_from(check_file({chosen.workspace.lab, task, file, *machine_, options})));
  }
}

}  // namespace gpulab
