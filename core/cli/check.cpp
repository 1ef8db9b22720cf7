#include "check/check.hpp"

#include <unistd.h>

#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "cli/commands.hpp"
#include "cli/program_flags.hpp"
#include "cli/terminal.hpp"
#include "course/workspace.hpp"
#include "program/check_program.hpp"
#include "program/sources.hpp"

namespace gpulab {
namespace {

struct CheckArguments {
  Strings paths;
  std::string lab, task, on;
  bool watch = false, json = false;
  CheckOptions options;
  ProgramRequest program;
  const Strings* passed_on = nullptr;
};

struct Chosen {
  Workspace workspace;
  std::vector<std::pair<Task, fs::path>> files;
};

// A file, a workspace, or a task of the workspace that we are in.
Chosen choose_files(const CheckArguments& arguments, const std::string& given) {
  const fs::path path = given.empty() ? workspace_around(".") : fs::path(given);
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
  const std::string name = is_task ? given : arguments.task;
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

[[noreturn]] void watch(const fs::path& folder, const CheckArguments& arguments,
                        const std::function<int()>& check_now) {
  for (;;) {
    const auto before = source_times(folder);
    if (isatty(STDOUT_FILENO) != 0 && !arguments.json) print_result("\033[H\033[2J");
    check_now();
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

// Whatever is not said or seen to be a task's.
bool is_program(const CheckArguments& arguments, const Strings& paths) {
  if (paths.empty() || !arguments.lab.empty() || !arguments.task.empty()) return false;
  const fs::path path = paths[0];
  if (paths.size() > 1) return true;
  if (fs::is_directory(path)) return !is_workspace(path);
  if (!fs::is_regular_file(path) || !language_of(path)) return false;
  const fs::path folder = workspace_around(path.has_parent_path() ? path.parent_path() : ".");
  if (!is_workspace(folder)) return true;
  const Workspace workspace = open_workspace(folder, "", ignore_warning);
  const bool is_a_tasks_file = std::ranges::any_of(workspace.tasks, [&](const Task& task) {
    return fs::weakly_canonical(task.file_in(folder)) == fs::weakly_canonical(path);
  });
  if (is_a_tasks_file || fs::file_size(path) > max_source_bytes) return false;
  const std::string code = read_file(path);
  return defines_function(code, "main") &&
         !defines_function(code, workspace.lab->signature.function);
}

int check_program_once(const CheckArguments& arguments, const Strings& paths,
                       const Strings& passed_on) {
  if (arguments.on == "gpu" || arguments.options.sanitize)
    throw Error(
        "a whole program is checked only on the emulator, so --on gpu and --sanitize are for "
        "tasks");
  ProgramRequest request = arguments.program;
  request.paths = {paths.begin(), paths.end()};
  request.arguments = passed_on;
  request.limits.gpus = arguments.options.most_gpus;
  request.keeps_output = arguments.json;
  const TaskReport report = check_program(request);
  print_result(arguments.json ? dump({{"lab", nullptr}, {"tasks", Json::array({report})}},
                                     arguments.watch ? -1 : 1) +
                                    '\n'
                              : (report.exit_status ? "\n" : "") + report_text(report));
  if (report.status == Judgement::failed) return something_wrong;
  return report.status == Judgement::passed ? all_well : not_judged;
}

int check(const CheckArguments& arguments) {
  // With no path before it, `--` only ends the flags.
  const bool paths_follow = arguments.paths.empty();
  const Strings &paths = paths_follow ? *arguments.passed_on : arguments.paths,
                passed_on = paths_follow ? Strings() : *arguments.passed_on;
  if (is_program(arguments, paths)) {
    const auto check_now = [&] { return check_program_once(arguments, paths, passed_on); };
    const fs::path first = fs::absolute(paths[0]);
    if (arguments.watch)
      watch(fs::is_directory(first) ? first : first.parent_path(), arguments, check_now);
    return check_now();
  }
  if (paths.size() > 1 || !passed_on.empty())
    throw Error("a task is one file, and takes no arguments");
  const Chosen chosen = choose_files(arguments, paths.empty() ? "" : paths[0]);
  const Machine machine = probe_machine();
  const auto check_now = [&] { return check_once(chosen, machine, arguments); };
  if (arguments.watch)
    watch(fs::absolute(chosen.files[0].second).parent_path(), arguments, check_now);
  return check_now();
}

}  // namespace

void add_check(CommandLine& line) {
  auto [command, arguments] = line.add(
      "check", "Build a program or a workspace's tasks, and say what is wrong and why", check);
  arguments.passed_on = &line.passed_on;
  command.add_option("path", arguments.paths,
                     "A workspace, a task or its file (default: this workspace); or a program's "
                     "files or folder, with its arguments after --");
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
  ProgramRequest& program = arguments.program;
  add_limit_flags(command, program.limits);
  command.add_option("-I", program.include_folders, "A folder of a program's headers")
      ->allow_extra_args(false);
  command.add_option("-D", program.macros, "A macro for a program, as NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("-l", program.libraries, "A library to link a program with")
      ->allow_extra_args(false);
  command.add_flag("--managed", program.managed,
                   "An OpenACC program is meant for nvc -gpu=managed");
}

}  // namespace gpulab
