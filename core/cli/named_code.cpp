#include "cli/named_code.hpp"

#include "base/error.hpp"
#include "cli/program_flags.hpp"
#include "remote/client/job_files.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

// A further file stands for the task that it is built with.
std::pair<Task, fs::path> task_with_file(const Workspace& workspace, const Task* named,
                                         const fs::path& file) {
  const std::string name = file.filename();
  const auto has_that_name = [&](const Task& task) { return task.file_name() == name; };
  for (const Task& task : workspace.tasks) {
    const bool may_be_meant =
        named ? named == &task : std::ranges::none_of(workspace.tasks, has_that_name);
    if (may_be_meant && has(task.other_sources(), name))
      return {task, task.file_in(file.parent_path())};
  }
  return {named ? *named : workspace.task_for(file), file};
}

}  // namespace

std::vector<remote::TaskFile> NamedFiles::to_send() const {
  std::vector<remote::TaskFile> sent;
  for (const auto& [task, file] : files)
    sent.push_back({task.name, {remote::whole_path(file)}, task.other_sources()});
  return sent;
}

void NamedCode::add_flags(CLI::App& command, const CommandLine& line) {
  after_dashes_ = &line.passed_on;
  command.add_option("path", paths_,
                     "A workspace, a task or its file (default: this workspace); or a program's "
                     "files or folder, with its arguments after --");
  command.add_option("--task", task_, "The task, if the file's name does not say");
  command.add_option("--lab", lab_, "A lab's name or its folder, outside a workspace");
  add_limit_flags(command, program_.limits);
  command.add_option("-I", program_.include_folders, "A folder of a program's headers")
      ->allow_extra_args(false);
  command.add_option("-D", program_.macros, "A macro for a program, as NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("-l", program_.libraries, "A library to link a program with")
      ->allow_extra_args(false);
  command.add_flag("--managed", program_.managed,
                   "An OpenACC program is meant for nvc -gpu=managed");
}

bool NamedCode::is_program() const {
  if (paths().empty() || !lab_.empty() || !task_.empty()) return false;
  const fs::path path = paths()[0];
  if (paths().size() > 1) return true;
  if (fs::is_directory(path)) return !is_workspace(path);
  if (!fs::is_regular_file(path) || !language_of(path)) return false;
  const fs::path folder = workspace_around(path.has_parent_path() ? path.parent_path() : ".");
  if (!is_workspace(folder)) return true;
  const Workspace workspace = open_workspace(folder, "", ignore_warning);
  const bool is_a_tasks_file = std::ranges::any_of(workspace.tasks, [&](const Task& task) {
    return fs::weakly_canonical(task.file_in(folder)) == fs::weakly_canonical(path) ||
           has(task.other_sources(), path.filename().string());
  });
  if (is_a_tasks_file || fs::file_size(path) > max_source_bytes) return false;
  const std::string code = read_file(path);
  const auto is_defined = [&](const std::string& name) { return defines_function(code, name); };
  return is_defined("main") && std::ranges::none_of(names_of(workspace.lab->functions), is_defined);
}

ProgramRequest NamedCode::program_request() const {
  ProgramRequest request = program_;
  request.paths = {paths().begin(), paths().end()};
  if (!paths_.empty()) request.arguments = *after_dashes_;
  return request;
}

NamedFiles NamedCode::choose_files() const {
  if (paths().size() > 1 || !program_request().arguments.empty())
    throw Error("a task is named by one file, and takes no arguments");
  const std::string given = paths().empty() ? "" : paths()[0];
  const fs::path path = given.empty() ? workspace_around(".") : fs::path(given);
  const bool is_folder = fs::is_directory(path),
             is_task = !fs::exists(path) && !path.has_extension() && !path.has_parent_path();
  if (!fs::exists(path) && !(is_task && is_workspace(workspace_around("."))))
    throw Error("there is no file or folder {}", path.string());
  const fs::path folder =
      is_folder ? path : workspace_around(path.has_parent_path() ? path.parent_path() : ".");
  if (!is_folder && lab_.empty() && !is_workspace(folder)) {
    throw Error("{} is not in a workspace. Say what it solves, with --lab and --task.",
                path.string());
  }
  NamedFiles chosen{open_workspace(folder, lab_, print_message), {}};
  const std::string name = is_task ? given : task_;
  const Task* named = name.empty() ? nullptr : &chosen.workspace.task_named(name);
  if (!is_folder && !is_task) chosen.files.push_back(task_with_file(chosen.workspace, named, path));
  for (const auto& task : chosen.workspace.tasks) {
    if ((is_folder || is_task) && (!named || named == &task))
      chosen.files.emplace_back(task, task.file_in(folder));
  }
  return chosen;
}

}  // namespace gpulab
