#include "course/submit.hpp"

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace gpulab {
namespace {

struct SubmitOptions {
  std::string folder, output;
};

int submit(const SubmitOptions& options) {
  const Workspace workspace = open_workspace(
      options.folder.empty() ? workspace_around(".") : fs::path(options.folder), "", print_message);
  const fs::path file = options.output.empty()
                            ? workspace.folder / (workspace.lab->name + "-submission.zip")
                            : fs::path(options.output);
  if (!options.output.empty() && lower(file.extension().string()) != ".zip")
    throw Error("{}: the name must end in .zip", options.output);
  const Contents contents = submission_of(workspace, print_message);
  write_archive(file, contents);
  std::string text = fmt::format("Hand in {}. It holds:\n", file.lexically_normal().string());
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
}

}  // namespace gpulab
