#include "check/check.hpp"

#include <unistd.h>

#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "course/workspace.hpp"

namespace gpulab {
namespace {

struct CheckArguments {
  std::string path, lab, task, on;
  bool watch = false, json = false;
  CheckOptions options;
};

struct Chosen {
  Workspace workspace;
  std::vector<std::pair<Task, fs::path>> files;
};

// A file, a workspace, or a task of the workspace that we are in.
Chosen choose_files(const CheckArguments& arguments) {
  const fs::path path = arguments.path.empty() ? workspace_around(".") : fs::path(arguments.path);
  const bool is_folder = fs::is_directory(path),
             is_task = !fs::exists(path) && !path.has_extension() && !path.has_parent_path();
  if (!fs::exists(path) && !(is_task && is_workspace(workspace_around("."))))
    throw Error("there is no file or folder {}", path.string());
  const fs::path folder =
      is_folder ? path : workspace_around(path.has_parent_path() ? path.parent_path() : ".");
  if (!is_folder && arguments.lab.empty() && !is_workspace(folder)) {
    throw Error("{} is not in a workspace. Say what it solves, with --lab and --task.",
                path.string());
  }
  Chosen chosen{open_workspace(folder, arguments.lab, print_message), {}};
  const std::string name = is_task ? arguments.path : arguments.task;
  const Task* named = name.empty() ? nullptr : &chosen.workspace.task_named(name);
  if (!is_folder && !is_task)
    chosen.files.emplace_back(named ? *named : chosen.workspace.task_for(path), path);
  for (const auto& task : chosen.workspace.tasks) {
    if ((is_folder || is_task) && (!named || named == &task))
      chosen.files.emplace_back(task, task.file_in(folder));
  }
  return chosen;
}

int check_once(const Chosen& chosen, const Machine& machine, const CheckArguments& arguments) {
  CheckOptions options = arguments.options;
  if (!arguments.on.empty())
    options.on = arguments.on == "gpu" ? Processor::gpu : Processor::emulator;
  const fs::path& folder = chosen.workspace.folder;
  options.pictures = is_workspace(folder) ? folder / "results" : cache_folder() / "pictures";
  std::vector<TaskReport> reports;
  ProgressLine line;
  for (const auto& [task, file] : chosen.files) {
    if (isatty(STDERR_FILENO) != 0)
      line.show(reports.size(), chosen.files.size(), "checking " + file.filename().string(), {});
    const TaskReport& report =
        reports.emplace_back(check_file({chosen.workspace.lab, task, file, machine, options}));
    if (!arguments.json) print_result((reports.size() > 1 ? "\n" : "") + report_text(report));
  }
  if (arguments.json)
    print_result(
        dump({{"lab", chosen.workspace.lab->name}, {"tasks", reports}}, arguments.watch ? -1 : 1) +
        '\n');
  const auto with = [&](Judgement status) {
    return std::ranges::find(reports, status, &TaskReport::status);
  };
  if (with(Judgement::failed) == reports.end())
    return with(Judgement::skipped) == reports.end() ? all_well : not_judged;
  const Task& failed = chosen.workspace.task_named(with(Judgement::failed)->task);
  if (!arguments.json && !failed.hints.empty())
    print_message(fmt::format("\nFor a hint: gpulab hint {}", failed.name));
  return something_wrong;
}

// Polled, since network file systems and WSL's Windows drives send no events.
std::map<fs::path, fs::file_time_type> source_times(const fs::path& folder) {
  std::map<fs::path, fs::file_time_type> times;
  std::error_code being_saved;
  for (const auto& file : list_folder(folder)) {
    if (is_source(file)) times[file] = fs::last_write_time(file, being_saved);
  }
  return times;
}

[[noreturn]] void watch(const Chosen& chosen, const Machine& machine,
                        const CheckArguments& arguments) {
  const fs::path folder = fs::absolute(chosen.files[0].second).parent_path();
  for (;;) {
    const auto before = source_times(folder);
    if (isatty(STDOUT_FILENO) != 0 && !arguments.json) print_result("\033[H\033[2J");
    check_once(chosen, machine, arguments);
    print_message("\nWaiting for a file to be saved. Ctrl-C ends this.\n");
    // An editor may save in several steps, so the times must stand still too.
    for (auto last = before;;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(150));
      throw_if_interrupted();
      const auto now = source_times(folder);
      if (now != before && now == last) break;
      last = now;
    }
  }
}

int check(const CheckArguments& arguments) {
  const Chosen chosen = choose_files(arguments);
  const Machine machine = probe_machine();
  if (arguments.watch) watch(chosen, machine, arguments);
  return check_once(chosen, machine, arguments);
}

}  // namespace

void add_check(CommandLine& line) {
  auto [command, arguments] = line.add(
      "check", "Build a workspace's tasks, and say what is wrong with them and why", check);
  command.add_option("path", arguments.path,
                     "A workspace, a file or a task (default: this workspace)");
  command.add_flag("--watch", arguments.watch, "Check again whenever a file is saved");
  command.add_flag("--json", arguments.json, "Print JSON");
  command
      .add_option("--on", arguments.on,
                  "Only on one of them (default: on both, where there is a GPU)")
      ->check(CLI::IsMember({"gpu", "emulator"}));
  command.add_flag("--sanitize", arguments.options.sanitize, "On a GPU, run compute-sanitizer too");
  command.add_option("--task", arguments.task, "The task, if the file's name does not say");
  command.add_option("--lab", arguments.lab, "The lab, outside a workspace");
  command
      .add_option("--gpus", arguments.options.most_gpus, "The most GPUs to emulate (default: 3)")
      ->check(CLI::Range(1, 8));
  command.add_option("--seed", arguments.options.seed, "For other random inputs");
}

}  // namespace gpulab
