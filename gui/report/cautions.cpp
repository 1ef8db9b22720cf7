#include "base/translation.hpp"
#include "report/own_work.hpp"
#include "results/advice.hpp"
#include "work/changes.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

// A race need not show in a run.
Strings timed_though_failing(const Results& results, const fs::path& workspace,
                             const Standings& standings) {
  Strings cautions;
  for (const VariantRecord& variant : results.variants) {
    const auto task = std::ranges::find(standings, variant.file, &TaskStanding::file);
    const bool fails =
        task != standings.end() && task->report() && task->report()->at("status") == "failed";
    if (fails && is_of_lab_in(workspace, results) && largest_solved(results, variant.name) &&
        changed_since_timed(workspace, results, variant).empty())
      cautions.push_back(
          tr("{file} gave the right answer where it was timed, but it fails `gpulab check`.",
             {{"file", variant.file}}));
  }
  return cautions;
}

}  // namespace

Strings cautions_on(const Evidence& evidence, const Standings& standings) {
  Strings all, cautions;
  for (const Results& results : evidence.results) {
    append(all, doubts_about(results, workspace_of(results.file)));
    append(all, timed_though_failing(results, evidence.workspace, standings));
  }
  for (const Profile& profile : evidence.profiles)
    append(all, doubts_about(profile, evidence.workspace));
  for (const std::string& caution : all) add_once(cautions, caution);
  return cautions;
}

}  // namespace gpulab
