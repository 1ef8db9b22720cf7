#include "base/translation.hpp"
#include "report/own_work.hpp"
#include "results/advice.hpp"
#include "work/changes.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

void caution_on_run(const Results& results, const Standings& standings, Strings& cautions) {
  if (results.is_example) {
    add_once(cautions, tr("\"{title}\" is an example that comes with gpulab. It was recorded on "
                          "another machine, and is no measurement of the author's: {hardware}.",
                          {{"title", results.shown_title()},
                           {"hardware", translated(results.machines[0].hardware())}}));
    return;
  }
  const fs::path workspace = workspace_of(results.file);
  for (const VariantRecord& variant : results.variants) {
    if (variant.file.empty() || workspace.empty()) continue;
    const Strings changed = changed_since_timed(workspace, results, variant);
    for (const std::string& file : changed)
      add_once(cautions, tr("{file} has changed since it was run. The results of {variant} are "
                            "those of the earlier code.",
                            {{"file", file}, {"variant", variant.name}}));
    const auto task = std::ranges::find(standings, variant.file, &TaskStanding::file);
    const bool fails =
        task != standings.end() && task->report() && task->report()->at("status") == "failed";
    if (fails && changed.empty() && largest_solved(results, variant.name))
      add_once(cautions,
               tr("{file} gave the right answer where it was timed, but it fails `gpulab check`.",
                  {{"file", variant.file}}));
  }
}

}  // namespace

Strings cautions_on(const Evidence& evidence, const Standings& standings) {
  Strings cautions;
  for (const Results& results : evidence.results) caution_on_run(results, standings, cautions);
  for (const Profile& profile : evidence.profiles) {
    for (const auto& [name, text] : profile.sources) {
      const fs::path file = evidence.workspace / name;
      if (!evidence.workspace.empty() && lies_within(file, evidence.workspace) &&
          !holds_text(file, text))
        add_once(
            cautions,
            tr("{file} has changed since it was profiled. Its profile is that of the earlier code.",
               {{"file", name}}));
    }
  }
  return cautions;
}

}  // namespace gpulab
