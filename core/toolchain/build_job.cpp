#include "toolchain/build_job.hpp"

#include <cerrno>
#include <deque>

#include "base/clock.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"
#include "toolchain/dependency_file.hpp"

namespace gpulab {
namespace {

Command command_for(const BuildJob& job, const BuildCommand& step, const fs::path& folder) {
  Command command{.arguments = step.arguments,
                  .folder = folder,
                  .environment = {{"TMPDIR", "."}, {"LC_ALL", "C"}},
                  .output_limit = 100'000};
  if (!job.confine) return command;
  std::vector<fs::path> readable;
  for (const auto& [link, target] : job.links()) readable.push_back(target);
  return job.confine(command, readable);
}

// A sandbox takes longer to start than some commands to run, so a confined build has one for all.
std::vector<BuildStage> as_one_script(const std::vector<BuildStage>& stages) {
  std::string script;
  for (const BuildStage& stage : stages) {
    for (const BuildCommand& step : stage)
      script += fmt::format(
          fmt::runtime(step.quiet ? "{} >quiet.log 2>&1 || {{ cat quiet.log; exit 1; }}\n"
                                  : "{} || exit\n"),
          shell_line(step.arguments));
  }
  return {BuildStage{{.arguments = {"sh", "-c", script}}}};
}

// A child ends with the thread that started it, so this one starts them all and then waits for
// each in turn. Returning early ends those that still run.
bool run_stage(const BuildJob& job, const BuildStage& stage, const fs::path& folder,
               BuildOutput& output) {
  const double limit_seconds = job.confine ? 60 : 600;
  const Stopwatch elapsed;
  std::deque<Child> children;
  for (const BuildCommand& step : stage) children.emplace_back(command_for(job, step, folder));

  for (std::size_t i = 0; i < stage.size(); ++i) {
    const Ending ending = children[i].finish(limit_seconds - elapsed.seconds());
    if (!ending.ok() || !stage[i].quiet) output.messages += children[i].take_output();
    output.timed_out = ending.timed_out;
    if (ending.timed_out)
      output.messages += fmt::format("error: compiling took more than {} s\n", limit_seconds);
    if (!ending.ok()) return false;
  }
  return true;
}

// Compilers tell of such failures in the system's words. A line of the source, which they quote
// after a bar, may hold the same words.
std::string machine_failure_in(const std::string& messages, const fs::path& folder) {
  Strings signs = {"Killed signal terminated", "bwrap: ", "gpulab-warden: "};
  for (const int code : {ENOSPC, EDQUOT, EIO, EROFS, EAGAIN, ENFILE, ESTALE})
    signs.push_back(std::generic_category().message(code));
  for (const auto& line : lines_of(messages)) {
    const bool is_from_source = mentions(line, " | ") || mentions(line, "#error");
    const auto is_in_line = [&](const std::string& sign) { return mentions(line, sign); };
    if (!is_from_source && std::ranges::any_of(signs, is_in_line)) return trim(line);
  }
  constexpr std::uintmax_t least_free_bytes = 20'000'000;
  std::error_code unknown;  // which leaves the largest number
  if (fs::space(folder, unknown).available >= least_free_bytes) return "";
  return translatable("the disk of {} is full", folder.parent_path().string());
}

Strings files_read_in(const BuildJob& job, const fs::path& folder) {
  Strings files;
  for (const auto& entry : list_folder(folder)) {
    const bool is_dependency_file =
        entry.extension() == ".d" && !job.files.contains(entry.filename());
    if (is_dependency_file) append(files, parse_dependency_file(read_file(entry)));
  }
  return files;
}

}  // namespace

std::map<std::string, fs::path> BuildJob::links() const {
  std::map<std::string, fs::path> targets = {{"sdk", install_prefix() / "include"},
                                             {"libexec", libexec_folder()},
                                             {"beside", source_folder}};
  if (!precompiled.empty()) targets["gpulab-pch"] = precompiled;
  return targets;
}

BuildOutput run_build(const BuildJob& job) {
  const TempFolder folder;
  for (const auto& [name, text] : job.files) write_new_file(folder / name, text);
  for (const auto& [link, target] : job.links())
    fs::create_directory_symlink(target, folder / link);

  BuildOutput output;
  for (const BuildStage& stage : job.confine ? as_one_script(job.stages) : job.stages) {
    output.succeeded = run_stage(job, stage, folder.path(), output);
    if (!output.succeeded) break;
  }
  // Files get the names by which their author knows them.
  output.messages = replace_all(output.messages, folder.path().string() + '/', "");
  output.messages = replace_all(output.messages, "beside/", "");
  if (output.succeeded) {
    output.binary = read_file(folder / "module.so");
    output.files_read = files_read_in(job, folder.path());
  } else {
    output.machine_failure = machine_failure_in(output.messages, folder.path());
  }
  return output;
}

}  // namespace gpulab
