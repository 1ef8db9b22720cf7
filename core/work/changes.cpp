#include "work/changes.hpp"

#include "base/translation.hpp"
#include "config/workspace_config.hpp"
#include "config/yaml.hpp"
#include "profile/profile_file.hpp"
#include "work/confinement.hpp"

namespace gpulab {

Strings changed_files(const FileHashes& files, const fs::path& folder, const fs::path& workspace) {
  Strings changed;
  for (const auto& [name, hash] : files) {
    if (lies_within(folder / name, workspace) && hash_of_text(folder / name) != hash)
      changed.push_back(name);
  }
  return changed;
}

std::string lab_in(const fs::path& workspace) {
  if (workspace.empty() || !lies_within(workspace_config(workspace), workspace)) return "";
  try {
    return read_yaml(workspace_config(workspace)).text_at("lab");
  } catch (const Error&) {
    return "";
  }
}

bool is_of_lab_in(const fs::path& workspace, const Results& results) {
  const std::string lab = lab_in(workspace);
  return lab.empty() || same_name(lab, results.lab);
}

fs::path source_in(const fs::path& workspace, const Results& results,
                   const VariantRecord& variant) {
  for (const Json& source : results.config.value("sources", Json::array())) {
    if (source.is_object() && "my/" + source.value("label", "") == variant.name)
      return workspace / source.value("file", variant.file);
  }
  return workspace / variant.file;
}

Strings changed_since_timed(const fs::path& workspace, const Results& results,
                            const VariantRecord& variant) {
  if (variant.file.empty() || !is_of_lab_in(workspace, results)) return {};
  const fs::path file = source_in(workspace, results, variant);
  if (!variant.files.empty()) return changed_files(variant.files, file.parent_path(), workspace);
  if (variant.source.empty() || !lies_within(file, workspace)) return {};
  // Results with no hashes still have the text, as JSON keeps it, before that of further files.
  const std::string now = fs::is_regular_file(file) ? as_kept_in_json(read_file(file)) : "",
                    then = as_kept_in_json(variant.source);
  const bool is_same = now == then || (!now.empty() && then.starts_with(now + "\n// "));
  return is_same ? Strings() : Strings{variant.file};
}

Strings doubts_about(const Results& results, const fs::path& workspace) {
  GapValues values = {{"title", results.shown_title()},
                      {"run", results.file.filename()},
                      {"lab", results.lab},
                      {"hardware", translated(results.machines[0].hardware())}};
  if (results.is_example)
    return {
        tr("\"{title}\" is an example that comes with gpulab. It was recorded on another machine, "
           "and is no measurement of the author's: {hardware}.",
           values)};
  if (workspace.empty()) return {};
  if (!is_of_lab_in(workspace, results))
    return {tr("{run} is a run of another lab: {lab}.", values)};
  Strings changed;
  for (const VariantRecord& variant : results.variants) {
    for (const std::string& file : changed_since_timed(workspace, results, variant))
      add_once(changed, file);
  }
  Strings doubts;
  for (const std::string& file : changed) {
    values["file"] = file;
    doubts.push_back(
        tr("{file} has changed since it was run, so {run} has the results of the earlier code.",
           values));
  }
  return doubts;
}

Strings doubts_about(const Profile& profile, const fs::path& workspace) {
  Strings doubts;
  for (const auto& [name, text] : profile.sources) {
    if (!workspace.empty() && lies_within(workspace / name, workspace) &&
        !holds_text(workspace / name, text))
      doubts.push_back(
          tr("{file} has changed since it was profiled. Its profile is that of the earlier code.",
             {{"file", name}}));
  }
  return doubts;
}

Strings doubts_about_saved_profiles(const fs::path& workspace) {
  Strings doubts;
  for (const Profile& profile : read_saved_profiles(workspace))
    append(doubts, doubts_about(profile, workspace));
  return doubts;
}

}  // namespace gpulab
