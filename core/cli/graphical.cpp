// The commands that need Qt are another program's, so that a machine without Qt runs all the others.
#include <unistd.h>

#include "base/error.hpp"
#include "base/places.hpp"
#include "cli/commands.hpp"

namespace gpulab {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 3> graphical_commands{
    {{"chart", "Draw one chart: .png, .svg or .pdf"},
     {"report", "Write a lab report: .pdf, .html or .md"},
     {"gui", "Open the window"}}};

}  // namespace

void add_graphical(CommandLine& line) {
  for (const auto& [name, help] : graphical_commands) line.add<int>(name, help, nullptr);  // for --help only
}

void hand_over_if_graphical(char** argv) {
  if (!argv[1] ||
      std::ranges::none_of(graphical_commands, [&](const auto& command) { return std::string_view(command.first) == argv[1]; }))
    return;
  const fs::path program = install_prefix() / "bin/gpulab-gui";
  execv(program.c_str(), argv);
  if (fs::exists(program)) throw Error("cannot run {}: {}", program.string(), last_error());
  throw Error(
      "`gpulab {}` needs Qt, and this gpulab was built without it. Copy the results file to a machine that has it, or "
      "install qt6-charts-dev and qt6-svg-dev and build again.",
      argv[1]);
}

}  // namespace gpulab
