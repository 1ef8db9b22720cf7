#include "program/emulate.hpp"

#include <unistd.h>

#include "base/error.hpp"
#include "base/places.hpp"
#include "program/stand_in.hpp"
#include "program/verdict.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

constexpr const char* folder_variable = "GPULAB_EMULATION";

fs::path file_of(EmulationMark mark, const fs::path& folder) {
  return folder / fmt::format("mark-{}", static_cast<int>(mark));
}

}  // namespace

Emulation emulate_command(const Strings& command, const ProgramLimits& limits) {
  if (!host_compiler()) throw Error("{}", no_host_compiler().text());
  const TempFolder toolkit;
  const fs::path bin = toolkit / "bin";
  fs::create_directory(bin);
  fs::create_directory(toolkit / "lib64");
  fs::create_directory_symlink(install_prefix() / "include/gpulab/emulator", toolkit / "include");
  for (const StandIn& stand_in : stand_ins)
    fs::create_symlink(install_prefix() / "bin/gpulab", bin / stand_in.name);
  write_new_file(toolkit / "limits.json", dump(encode(limits)));

  Command run{.arguments = command,
              .environment = {{"PATH", bin.string() + ':' + environment("PATH").value_or("")},
                              {folder_variable, toolkit.path()}},
              .shared = Shared::all};
  for (const char* name : {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT"})
    run.environment[name] = toolkit.path();
  if (find_named(stand_ins, command.at(0))) run.arguments[0] = bin / command[0];
  const Ending ending = Child(run).finish(std::numeric_limits<double>::infinity());

  Emulation emulation{.status = ending.signal == 0 ? ending.status : 128 + ending.signal,
                      .marks = {}};
  using enum EmulationMark;
  for (const EmulationMark mark : {built, ran, skipped, error}) {
    if (fs::exists(file_of(mark, toolkit.path()))) emulation.marks.insert(mark);
  }
  if (emulation.marks.contains(error))
    emulation.first_error = read_file(file_of(error, toolkit.path()));
  return emulation;
}

void leave_mark(EmulationMark mark, const std::string& text) {
  if (const auto folder = environment(folder_variable))
    write_new_file(file_of(mark, *folder), text);
}

ProgramLimits emulation_limits() {
  ProgramLimits limits;
  if (const auto folder = environment(folder_variable))
    decode(Json::parse(read_file(fs::path(*folder) / "limits.json")), limits);
  return limits;
}

void leave_stand_ins_behind() {
  Strings folders = split(environment("PATH").value_or(""), ":");
  std::erase_if(folders, [](const fs::path& folder) {
    return fs::exists(folder / "../limits.json") && fs::is_symlink(folder / "nvcc");
  });
  setenv("PATH", join(folders, ":").c_str(), 1);
}

int run_emulated_program(const Strings& arguments) {
  const TaskReport report =
      judge_program(fs::path(arguments.at(0)).filename(),
                    {.arguments = arguments, .shared = Shared::all}, emulation_limits(), {});
  leave_mark(EmulationMark::ran);
  // A course's tests may expect a status, and it is for them to judge.
  const bool has_only_exited = report.has_error() && report.findings[0].kind == Kind::exit;
  write_all(STDERR_FILENO, report_text(report));
  if (report.status == Judgement::skipped) {
    leave_mark(EmulationMark::skipped);
    return 3;
  }
  if (!report.has_error() || has_only_exited) return report.exit_status.value_or(1);
  leave_mark(EmulationMark::error, report.file + ": " + lines_of(report.findings[0].message).at(0));
  return 1;
}

}  // namespace gpulab
