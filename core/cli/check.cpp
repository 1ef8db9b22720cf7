#include "check/check.hpp"

#include <unistd.h>

#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"
#include "cli/checker.hpp"
#include "cli/host_flag.hpp"
#include "cli/named_code.hpp"
#include "cli/terminal.hpp"
#include "program/check_program.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab {
namespace {

struct CheckArguments : NamedCode {
  std::string on;
  bool watch = false, json = false, only_changed = false;
  CheckOptions options;
  HostFlag host;
};

int check_once(const NamedFiles& chosen, const Checker& checker, const CheckArguments& arguments) {
  CheckOptions options = arguments.options;
  if (!arguments.on.empty())
    options.on = arguments.on == "gpu" ? Processor::gpu : Processor::emulator;
  std::vector<remote::TaskVerdict> verdicts;
  Json reports = Json::array();
  const auto take = [&](const remote::TaskVerdict& verdict) {
    if (!arguments.json) print_result((verdicts.empty() ? "" : "\n") + printable(verdict.text));
    verdicts.push_back(verdict);
    reports.push_back(verdict.json);
  };
  checker.check(chosen, options, take);
  if (arguments.json)
    print_result(
        dump({{"lab", chosen.workspace.lab->name}, {"tasks", reports}}, arguments.watch ? -1 : 1) +
        '\n');
  const auto with = [&](Judgement status) {
    return std::ranges::find(verdicts, status, &remote::TaskVerdict::status);
  };
  if (with(Judgement::failed) == verdicts.end())
    return with(Judgement::skipped) == verdicts.end() ? all_well : not_judged;
  const Task& failed = chosen.workspace.task_named(with(Judgement::failed)->task);
  if (!arguments.json && !failed.hints.empty())
    print_message('\n' + translatable("For a hint: gpulab hint {}", failed.name));
  return something_wrong;
}

// Polled, since network file systems and WSL's Windows drives send no events.
std::map<fs::path, fs::file_time_type> source_times(const fs::path& folder,
                                                    std::set<fs::path> files) {
  for (const auto& file : list_folder(folder)) {
    if (is_source(file)) files.insert(file);
  }
  std::map<fs::path, fs::file_time_type> times;
  std::error_code being_saved;
  for (const fs::path& file : files) times[file] = fs::last_write_time(file, being_saved);
  return times;
}

std::set<fs::path> included_from(const fs::path& folder) {
  std::set<fs::path> files;
  for (const auto& file : list_folder(folder)) {
    if (is_source(file)) files.merge(with_included_files(file));
  }
  return files;
}

[[noreturn]] void watch(const fs::path& folder, const CheckArguments& arguments,
                        const std::function<int()>& check_now) {
  for (;;) {
    const std::set<fs::path> included = included_from(folder);
    const auto before = source_times(folder, included);
    if (isatty(STDOUT_FILENO) != 0 && !arguments.json) print_result("\033[H\033[2J");
    try {
      check_now();
    } catch (const Error& error) {
      print_message(error.what());  // a host may be back by the next save
    }
    if (!arguments.json)
      print_message('\n' + tr("Waiting for a file to be saved. Ctrl-C ends this.") + '\n');
    // An editor may save in several steps, so the times must stand still too.
    for (auto last = before;;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(150));
      throw_if_interrupted();
      const auto now = source_times(folder, included);
      if (now != before && now == last) break;
      last = now;
    }
  }
}

int check_program_once(const CheckArguments& arguments) {
  if (arguments.on == "gpu" || arguments.options.sanitize)
    throw Error(
        "a whole program is checked only on the emulator, so --on gpu and --sanitize are for "
        "tasks");
  ProgramRequest request = arguments.program_request();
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
  if (arguments.is_program()) {
    if (arguments.host.is_given() && arguments.host.choose(""))
      print_message("A whole program is checked only on the emulator, so this machine does it.");
    const auto check_now = [&] { return check_program_once(arguments); };
    const fs::path first = fs::absolute(arguments.paths()[0]);
    if (arguments.watch)
      watch(fs::is_directory(first) ? first : first.parent_path(), arguments, check_now);
    return check_now();
  }
  const NamedFiles chosen = arguments.choose_files();
  const Checker checker(arguments.host.choose_for_code(chosen.workspace.folder, arguments.on),
                        arguments.only_changed);
  const auto check_now = [&] { return check_once(chosen, checker, arguments); };
  if (arguments.watch)
    watch(fs::absolute(chosen.files[0].second).parent_path(), arguments, check_now);
  return check_now();
}

}  // namespace

void add_check(CommandLine& line) {
  auto [command, arguments] = line.add(
      "check", "Build a program or a workspace's tasks, and say what is wrong and why", check);
  arguments.add_flags(command, line);
  arguments.host.add_to(command);
  command.add_flag("--watch", arguments.watch, "Check again whenever a file is saved");
  command.add_flag("--changed", arguments.only_changed,
                   "Repeat the last verdict of a task whose files are as they were");
  command.add_flag("--json", arguments.json, "Print JSON");
  command
      .add_option("--on", arguments.on,
                  "Only on one of them (default: on both, where there is a GPU)")
      ->check(CLI::IsMember({"gpu", "emulator"}));
  command.add_flag("--sanitize", arguments.options.sanitize, "On a GPU, run compute-sanitizer too");
  command
      .add_option("--gpus", arguments.options.most_gpus, "The most GPUs to emulate (default: 3)")
      ->check(CLI::Range(1, 8));
  command.add_option("--seed", arguments.options.seed, "For other random inputs");
}

}  // namespace gpulab
