#include "course/submit.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "cli/checker.hpp"
#include "cli/host_flag.hpp"
#include "cli/terminal.hpp"
#include "work/saved_verdict.hpp"

namespace gpulab {
namespace {

struct SubmitOptions {
  std::string folder, output;
  bool without_check = false;
  HostFlag host;
};

// A check that cannot be made must not keep anyone from handing in.
void say_what_fails(const Workspace& workspace, const HostFlag& host) {
  NamedFiles all{workspace, {}};
  for (const Task& task : workspace.tasks)
    all.files.emplace_back(task, task.file_in(workspace.folder));
  try {
    Checker(host.choose_in(workspace.folder), true)
        .check(all, {}, [](const remote::TaskVerdict& verdict) {
          if (!is_complete(verdict.json))
            print_message(tr("{file}: {verdict}. `gpulab check {task}` says why.",
                             {{"file", verdict.json.value("file", "")},
                              {"verdict", verdict_in_brief(verdict.json)},
                              {"task", verdict.task}}));
        });
  } catch (const Error& error) {
    print_message(translatable("Not every task could be checked: {}", error.what()));
  }
}

int submit(const SubmitOptions& options) {
  const Workspace workspace = open_workspace(
      options.folder.empty() ? workspace_around(".") : fs::path(options.folder), "", print_message);
  const fs::path file = options.output.empty()
                            ? workspace.folder / (workspace.lab->name + "-submission.zip")
                            : fs::path(options.output);
  if (!options.output.empty() && lower(file.extension().string()) != ".zip")
    throw Error("{}: the name must end in .zip", options.output);
  if (!options.without_check) say_what_fails(workspace, options.host);
  const Contents contents = submission_of(workspace, print_message);
  write_archive(file, contents);
  std::string text = tr("Hand in {file}. It holds:", {{"file", file.lexically_normal()}}) + '\n';
  for (const auto& [name, bytes] : contents) text += "  " + name + '\n';
  print_result(printable(text));
  return all_well;
}

}  // namespace

void add_submit(CommandLine& line) {
  auto [command, options] =
      line.add("submit", "Pack a workspace's sources, results and report into one zip", submit);
  command.add_option("folder", options.folder, "The workspace (default: this one)");
  command.add_option("-o,--output", options.output,
                     "The zip (default: LAB-submission.zip in the workspace)");
  command.add_flag("--no-check", options.without_check, "Do not check the tasks first");
  options.host.add_to(command);
}

}  // namespace gpulab
