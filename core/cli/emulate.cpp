#include "program/emulate.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/translation.hpp"
#include "cli/commands.hpp"
#include "cli/program_flags.hpp"
#include "program/stand_in.hpp"

namespace gpulab {
namespace {

struct EmulateArguments {
  ProgramLimits limits;
  CLI::App* command = nullptr;
};

int emulate(const EmulateArguments& arguments) {
  Strings command = arguments.command->remaining();
  if (!command.empty() && command[0] == "--") command.erase(command.begin());
  if (command.empty()) throw Error("say what to run, as in: gpulab emulate make run");
  const Emulation emulation = emulate_command(command, arguments.limits);
  using enum EmulationMark;
  // A Makefile may have sent the verdict itself elsewhere.
  if (emulation.marks.contains(error)) {
    print_message(translatable("gpulab: an error was found in {}", emulation.first_error));
    return something_wrong;
  }
  if (emulation.marks.contains(skipped)) return not_judged;
  if (emulation.marks.empty()) {
    print_message(
        "gpulab: nothing was built for the emulator or run on it, so nothing was checked. Clean an "
        "earlier build first. "
        "If the Makefile names its compiler by a path, override that, as in `make NVCC=nvcc`.");
    return emulation.status == 0 ? not_judged : emulation.status;
  }
  if (!emulation.marks.contains(ran) && emulation.status == 0)
    print_message("gpulab: built for the emulator. A program is checked when it is run.");
  return emulation.status;
}

}  // namespace

void add_emulate(CommandLine& line) {
  auto [command, arguments] = line.add(
      "emulate", "Run a course's own build and tests on the emulator: gpulab emulate make run",
      emulate);
  command.add_option("--gpus", arguments.limits.gpus, "How many GPUs to emulate (default: 3)")
      ->check(CLI::Range(1, 8));
  add_limit_flags(command, arguments.limits);
  arguments.command = command.prefix_command();
}

std::optional<int> run_under_another_name(const Strings& arguments) {
  const std::string name = fs::path(arguments.at(0)).filename();
  const Strings rest(arguments.begin() + 1, arguments.end());
  const StandIn* stand_in = find_named(stand_ins, name);
  if (!stand_in && name != supervisor_name) return std::nullopt;
  catch_interrupts();
  return stand_in ? run_stand_in(*stand_in, rest) : run_emulated_program(rest);
}

}  // namespace gpulab
