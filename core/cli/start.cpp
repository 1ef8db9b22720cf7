#include "course/start.hpp"
#include "course/open_lab.hpp"

#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace gpulab {
namespace {

struct StartOptions {
  std::string lab, folder;
};

int start(const StartOptions& options) {
  const LabPointer lab = open_lab(options.lab, print_message);
  const std::string folder = options.folder.empty() ? lab->name : options.folder;
  Started started = start_workspace(lab, folder);
  for (auto* names : {&started.written, &started.kept})
    std::erase_if(*names, [](const std::string& name) { return name[0] == '.'; });
  std::string text;
  if (!started.written.empty())
    text += fmt::format("Written to {}: {}\n", folder, join(started.written));
  if (!started.mended.empty()) text += fmt::format("Paths mended in: {}\n", join(started.mended));
  if (!started.kept.empty())
    text += fmt::format("Already there, and not changed: {}\n", join(started.kept));
  print_result(printable(text) +
               "Next: go to that folder, read handout.md, and run `gpulab check`.\n");
  return all_well;
}

}  // namespace

void add_start(CommandLine& line) {
  auto [command, options] = line.add(
      "start", "Make a workspace for a lab: its handout, and a starter for each task", start);
  command.add_option("lab", options.lab, "A lab's name, or its folder")->required();
  command.add_option("folder", options.folder, "Where to put it (default: the lab's name)");
}

}  // namespace gpulab
