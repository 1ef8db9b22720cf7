#include "work/changes.hpp"

#include "work/confinement.hpp"

namespace gpulab {

std::string as_kept_in_json(const std::string& text) {
  return Json::parse(dump(replace_all(text, "\r", ""))).get<std::string>();
}

bool holds_text(const fs::path& file, const std::string& kept) {
  return fs::is_regular_file(file) && as_kept_in_json(read_file(file)) == as_kept_in_json(kept);
}

Strings changed_files(const FileHashes& files, const fs::path& folder, const fs::path& workspace) {
  Strings changed;
  for (const auto& [name, hash] : files) {
    if (lies_within(folder / name, workspace) && hash_of_text(folder / name) != hash)
      changed.push_back(name);
  }
  return changed;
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
  const fs::path file = source_in(workspace, results, variant);
  if (!variant.files.empty()) return changed_files(variant.files, file.parent_path(), workspace);
  if (variant.source.empty() || !lies_within(file, workspace)) return {};
  // Results with no hashes still have the text, as JSON keeps it, before that of further files.
  const std::string now = fs::is_regular_file(file) ? as_kept_in_json(read_file(file)) : "",
                    then = as_kept_in_json(variant.source);
  const bool is_same = now == then || (!now.empty() && then.starts_with(now + "\n// "));
  return is_same ? Strings() : Strings{variant.file};
}

}  // namespace gpulab
