// The commands that need Qt are another program's, so that a machine without Qt runs all the
// others.
#include <unistd.h>

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"
#include "cli/commands.hpp"
#include "runner/diagnosis.hpp"

namespace gpulab {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 3> graphical_commands{
    {{"chart", msgid("Draw one chart: .png, .svg or .pdf")},
     {"report", msgid("Write a lab report: .pdf, .docx, .html or .md")},
     {"gui", msgid("Open the window")}}};

}  // namespace

void add_graphical(CommandLine& line) {
  for (const auto& [name, help] : graphical_commands)
    line.add<int>(name, help, nullptr);  // for --help only
}

void hand_over_if_graphical(char** argv) {
  if (!argv[1]) return;
  const auto is_named = [&](const auto& command) {
    return std::string_view(command.first) == argv[1];
  };
  if (std::ranges::none_of(graphical_commands, is_named)) return;
  if (const Obstacle obstacle = graphics_obstacle()) {
    throw Error("`gpulab {}` cannot run: {}\nOr copy the results file to a machine where it can.",
                argv[1], obstacle.text());
  }
  const fs::path program = install_prefix() / "bin/gpulab-gui";
  execv(program.c_str(), argv);
  throw Error("cannot run {}: {}", program.string(), last_error());
}

}  // namespace gpulab
