#include "course/start.hpp"

#include "base/translation.hpp"
#include "cli/commands.hpp"
#include "config/plan.hpp"
#include "config/workspace_config.hpp"
#include "course/open_lab.hpp"

namespace gpulab {
namespace {

struct StartOptions {
  std::string lab, folder;
};

bool is_workspace_of(const fs::path& folder, const std::string& lab) {
  return is_workspace(folder) && same_name(read_yaml(workspace_config(folder)).text_at("lab"), lab);
}

// A workspace knows its lab, even one that is not installed.
LabPointer lab_to_start(const std::string& name, const fs::path& folder) {
  if (is_workspace_of(folder, name) && !is_lab_source(name) && plugins_in(name).empty()) {
    const Yaml config = read_yaml(workspace_config(folder));
    if (fs::exists(folder / config.text_at("plugin")))
      return read_lab(config, folder, print_message);
  }
  return open_lab(name, print_message);
}

int start(const StartOptions& options) {
  const auto folder_for = [&](const std::string& lab) {
    if (!options.folder.empty()) return options.folder;
    return is_workspace_of(".", lab) ? "." : lab;
  };
  const LabPointer lab = lab_to_start(options.lab, folder_for(options.lab));
  const std::string folder = folder_for(lab->name);
  Started started = start_workspace(lab, folder);
  for (auto* names : {&started.written, &started.kept})
    std::erase_if(*names, [](const std::string& name) { return name[0] == '.'; });
  std::string text;
  for (const auto& [names, sentence] :
       {std::pair{started.written, msgid("Written to {folder}: {files}")},
        {started.mended, msgid("Paths mended in: {files}")},
        {started.differing,
         msgid(
             "Not as in the lab, and left so; delete one and start again for the lab's: {files}")},
        {started.kept, msgid("Already there, and not changed: {files}")}}) {
    if (!names.empty()) text += tr(sentence, {{"folder", folder}, {"files", join(names)}}) + '\n';
  }
  print_result(printable(text) +
               tr("Next: go to that folder, read handout.md, and run `gpulab check`.") + '\n');
  return all_well;
}

}  // namespace

void add_start(CommandLine& line) {
  auto [command, options] = line.add(
      "start", "Make a workspace for a lab: its handout, and a starter for each task", start);
  command.add_option("lab", options.lab, "A lab's name, or its folder")->required();
  command.add_option(
      "folder", options.folder,
      "Where to put it (default: the lab's name, or this folder if it is the lab's workspace)");
}

}  // namespace gpulab
