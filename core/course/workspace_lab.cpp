#include "course/workspace_lab.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "config/yaml.hpp"

namespace gpulab {
namespace {

bool is_from_a_bundle(const Lab& lab) {
  const fs::path readme = lab.file.parent_path() / "README.md";
  return fs::is_regular_file(readme) && read_file(readme).starts_with(bundle_greeting);
}

// The old copy goes only once the new one is whole.
void copy_bundle(const Lab& lab, const fs::path& to) {
  const fs::path draft = to.string() + ".new";
  fs::remove_all(draft);
  for (const fs::path& file : {lab.file, lab.file.parent_path() / "README.md"})
    write_file(draft / file.filename(), read_file(file));
  for (const auto& entry : fs::recursive_directory_iterator(lab.folder())) {
    if (entry.is_regular_file())
      write_file(draft / lab.name / entry.path().lexically_relative(lab.folder()),
                 read_file(entry));
  }
  fs::remove_all(to);
  fs::rename(draft, to);
}

}  // namespace

fs::path attach_lab(const Lab& lab, const fs::path& workspace) {
  if (is_from_a_bundle(lab)) {
    const fs::path copy = bundle_in_workspace;
    copy_bundle(lab, workspace / copy);
    return copy / lab.file.filename();
  }
  const LabPointer by_name = Catalog(ignore_warning).try_find(lab.name);
  if (by_name && fs::equivalent(by_name->file, lab.file)) return {};
  return fs::relative(lab.file, fs::absolute(workspace));
}

std::string with_plugin(const std::string& config, const fs::path& plugin) {
  const Yaml root = parse_yaml({"run.yaml", config});
  const Yaml* old = root.find("plugin");
  if ((old ? old->text : "") == plugin.string()) return config;
  const std::string line = plugin.empty() ? "" : fmt::format("plugin: {}\n", dump(plugin));
  // It takes the place of the old line, or else goes before that of the first key.
  const int number = old ? old->line : root.keys.at(0).line;
  std::size_t begin = config.starts_with("\xef\xbb\xbf") ? 3 : 0;
  for (int passed = 1; passed < number; ++passed) begin = config.find('\n', begin) + 1;
  const std::size_t end = std::min(config.find('\n', begin), config.size() - 1) + 1;
  const std::string start = lower(config.substr(begin, end - begin));
  const bool is_plain = old ? start.starts_with("plugin") : start.find_first_of(" \t{-") != 0;
  if (!is_plain)
    throw Error("run.yaml is laid out in a way that gpulab cannot mend. {}",
                plugin.empty() ? translatable("Take its plugin out.")
                               : translatable("Give it this: {}", trim(line)));
  if (!old) return config.substr(0, begin) + line + config.substr(begin);
  const std::size_t value_end = config.find(old->text, begin) + old->text.size(),
                    comment = config.find('#', value_end);
  const std::string kept = comment < end ? trim(config.substr(comment, end - comment)) + '\n' : "";
  return config.substr(0, begin) + kept + line + config.substr(end);
}

}  // namespace gpulab
