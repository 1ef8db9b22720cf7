#include "report/evidence.hpp"

#include "base/error.hpp"
#include "config/workspace_config.hpp"
#include "profile/profile_file.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

void require_no_links_out(const fs::path& workspace) {
  for (const fs::path& folder : {workspace / "results", saved_profiles_folder(workspace)}) {
    for (const fs::path& file : list_folder(folder)) {
      if (file.extension() == ".json" && !lies_within(file, workspace))
        throw Error("{} leads out of the workspace. To use it, name the file itself.",
                    file.string());
    }
  }
}

void add_folder(const fs::path& folder, bool is_for_chart, Evidence& evidence) {
  if (is_workspace(folder)) require_no_links_out(folder);
  const Profiles profiles = is_for_chart ? Profiles() : read_saved_profiles(folder);
  append(evidence.profiles, profiles);
  const fs::path results = fs::exists(folder / "results") ? folder / "results" : folder;
  // Verdicts, profiles and notes make a report too.
  const bool may_have_none = !is_for_chart && (is_workspace(folder) || !profiles.empty());
  std::vector<Results> runs =
      may_have_none ? finished_runs(folder / "results") : newest_runs(results);
  if (is_for_chart) runs.erase(runs.begin(), runs.end() - 1);
  append(evidence.results, runs);
}

Evidence read_evidence(Strings names, bool is_for_chart) {
  Evidence evidence;
  if (names.empty()) names = {is_workspace(".") ? "." : "results"};
  for (const fs::path name : names) {
    if (is_profile_file(name)) {
      append(evidence.profiles, read_profiles(name));
    } else if (fs::is_directory(name) || name == "results") {
      add_folder(name, is_for_chart, evidence);
    } else {
      evidence.results.push_back(read_results(name));
    }
  }
  evidence.workspace = is_workspace(names[0])     ? fs::path(names[0])
                       : evidence.results.empty() ? workspace_of(names[0])
                                                  : workspace_of(evidence.results[0].file);
  return evidence;
}

}  // namespace

Runs Evidence::runs() const {
  Runs all;
  for (const Results& run : results) all.push_back(&run);
  return all;
}

Evidence evidence_for_report(Strings names) { return read_evidence(std::move(names), false); }
Evidence evidence_for_chart(Strings names) { return read_evidence(std::move(names), true); }

fs::path workspace_of(const fs::path& file) {
  const fs::path folder = fs::absolute(file).parent_path();
  for (const auto& workspace : {folder, folder.parent_path()}) {
    if (is_workspace(workspace)) return workspace;
  }
  return {};
}

std::vector<std::pair<const Measurement*, fs::path>> saved_pictures(const Results& results) {
  std::vector<std::pair<const Measurement*, fs::path>> pictures;
  for (const auto& m : results.measurements) {
    for (const fs::path name : m.saved) {
      // Only from the run's own folder of outputs, whatever a file from elsewhere names.
      const fs::path file =
          results.file.parent_path() / name.parent_path().filename() / name.filename();
      if (name.parent_path().extension() == ".outputs" && name.extension() != ".txt" &&
          fs::exists(file) && lies_within(file, results.file.parent_path() / "."))
        pictures.emplace_back(&m, file);
    }
  }
  std::ranges::stable_sort(pictures, std::greater(), [](const auto& picture) {
    return std::pair{picture.first->work.bytes, picture.first->variant.starts_with("my/")};
  });
  return pictures;
}

}  // namespace gpulab
