#include "work/report_record.hpp"

#include "base/error.hpp"
#include "toolchain/authors_files.hpp"
#include "work/changes.hpp"
#include "work/confinement.hpp"
#include "work/saved_verdict.hpp"

namespace gpulab {
namespace {

fs::path record_of(const fs::path& workspace, const fs::path& report) {
  return workspace / ".gpulab/reports" / (hash_of_text(report) + ".json");
}

// Its sources, notes, runs and profiles.
Strings reported_files(const fs::path& workspace) {
  Strings names = {"notes.md"};
  for (const fs::path& file : list_folder(workspace)) {
    if (is_source(file)) names.push_back(file.filename());
  }
  for (const fs::path folder : {"results", "profiles"}) {
    for (const fs::path& file : list_folder(workspace / folder)) {
      if (file.extension() == ".json") names.push_back(folder / file.filename());
    }
  }
  return names;
}

}  // namespace

FileHashes state_of_work(const fs::path& workspace, const std::vector<fs::path>& also_read) {
  Strings names = reported_files(workspace);
  for (const fs::path& file : also_read)
    names.push_back(fs::relative(fs::absolute(file), fs::absolute(workspace)));
  for (const SavedVerdict& verdict : read_saved_verdicts(workspace)) {
    for (const auto& [name, hash] : verdict.files) names.push_back(name);
  }
  FileHashes hashes;
  for (const std::string& name : names) {
    if (lies_within(workspace / name, workspace)) hashes[name] = hash_of_text(workspace / name);
  }
  return hashes;
}

Strings changed_since(FileHashes state, const fs::path& workspace) {
  for (const std::string& name : reported_files(workspace)) state.try_emplace(name);
  return changed_files(state, workspace, workspace);
}

void record_report(const fs::path& workspace, const fs::path& report,
                   const std::vector<fs::path>& also_read) {
  const fs::path record = record_of(workspace, report);
  const bool may_be_handed_in =
      !workspace.empty() && (lies_within(report, workspace) || is_own(workspace));
  if (!may_be_handed_in || !lies_within(record, workspace)) return;
  try {
    write_file(record, dump(state_of_work(workspace, also_read)));
  } catch (const Error&) {
    return;  // the report itself is written
  }
}

std::optional<Strings> changed_since_report(const fs::path& workspace, const fs::path& report) {
  try {
    return changed_since(Json::parse(read_file(record_of(workspace, report))), workspace);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace gpulab
