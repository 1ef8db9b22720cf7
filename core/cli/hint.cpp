#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "course/workspace.hpp"

namespace gpulab {
namespace {

struct HintOptions {
  std::string task, lab;
  int number = 1;
};

int hint(const HintOptions& options) {
  const Workspace workspace = open_workspace(workspace_around("."), options.lab, print_message);
  const Task& task = workspace.task_named(options.task);
  const auto count = std::ssize(task.hints);
  if (options.number < 1 || options.number > count)
    throw Error("there is no hint {}: {} has {}.", options.number, task.name,
                translatable_count("{} hint", "{} hints", count));
  print_result(
      printable(tr("Hint {number} of {count}: {hint}",
                   {{"number", std::to_string(options.number)},
                    {"count", std::to_string(count)},
                    {"hint", tr_in_lab(workspace.lab->folder(), task.hints[options.number - 1])}}) +
                '\n'));
  if (options.number < count)
    print_message(translatable("`gpulab hint {} {}` tells more.", task.name, options.number + 1));
  return all_well;
}

}  // namespace

void add_hint(CommandLine& line) {
  auto [command, options] =
      line.add("hint", "Show a hint for a task; each tells more than the last", hint);
  command.add_option("task", options.task, "A task's name")->required();
  command.add_option("number", options.number, "Which hint (default: 1)");
  command.add_option("--lab", options.lab, "A lab's name or its folder, outside a workspace");
}

}  // namespace gpulab
