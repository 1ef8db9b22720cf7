#include "base/translation.hpp"
#include "report/own_work.hpp"
#include "work/changes.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

class Listings {
 public:
  // Unless that code is listed already.
  void add(const std::string& heading, const std::string& source) {
    if (const std::string code = as_kept_in_json(source); !has(codes_, code)) list(heading, code);
  }

  void add_file(const fs::path& file, const fs::path& workspace) {
    constexpr std::uintmax_t longest_listed = 1'000'000;
    if (!lies_within(file, workspace) || !fs::is_regular_file(file) ||
        has(files_, fs::canonical(file)))
      return;
    files_.push_back(fs::canonical(file));
    const std::string name = fs::absolute(file).lexically_normal().lexically_relative(
        fs::absolute(workspace).lexically_normal());
    names_.push_back(name);
    list(name, fs::file_size(file) > longest_listed ? "// " + tr("This file is too long to list.")
                                                    : as_kept_in_json(read_file(file)));
  }

  bool has_file(const std::string& name) const { return has(names_, name); }

  Blocks blocks;
  Strings remarks;

 private:
  void list(const std::string& heading, const std::string& code) {
    codes_.push_back(code);
    if (mentions(code, "\uFFFD"))
      remarks.push_back(
          tr("{file} has characters that cannot be shown. Save it as UTF-8.", {{"file", heading}}));
    if (!trim(code).empty()) append(blocks, {block::Heading{heading, 3}, block::Listing{code}});
  }

  std::vector<fs::path> files_;
  Strings names_, codes_;
};

}  // namespace

Blocks source_blocks(const Evidence& evidence, const Standings& standings, Strings& remarks) {
  Listings listings;
  for (const TaskStanding& task : standings) {
    listings.add_file(evidence.workspace / task.file, evidence.workspace);
    for (const auto& [name, hash] : task.verdict ? task.verdict->files : FileHashes())
      listings.add_file(evidence.workspace / name, evidence.workspace);
  }
  for (const Results& results : evidence.results) {
    const fs::path workspace = workspace_of(results.file);
    for (const VariantRecord& variant : results.variants) {
      if (variant.file.empty()) continue;
      const bool is_in_workspace = !workspace.empty() && is_of_lab_in(workspace, results) &&
                                   lies_within(source_in(workspace, results, variant), workspace);
      if (!is_in_workspace) {
        listings.add(variant.file, variant.source);
      } else if (!changed_since_timed(workspace, results, variant).empty()) {
        listings.add(tr("{file}, as it was run", {{"file", variant.file}}), variant.source);
      } else {
        const fs::path file = source_in(workspace, results, variant);
        listings.add_file(file, workspace);
        for (const auto& [name, hash] : variant.files)
          listings.add_file(file.parent_path() / name, workspace);
      }
    }
  }
  for (const Profile& profile : evidence.profiles) {
    for (const auto& [file, source] : profile.sources)
      listings.add(
          listings.has_file(file) ? tr("{file}, as it was profiled", {{"file", file}}) : file,
          source);
  }
  append(remarks, listings.remarks);
  return listings.blocks;
}

}  // namespace gpulab
