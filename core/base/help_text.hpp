#pragma once

#include <CLI/CLI.hpp>

#include "base/translation.hpp"

namespace gpulab {

// What --help says of a command, its flags and the commands below it.
inline void translate_help(CLI::App& command) {
  command.description(translated(command.get_description()));
  command.group(tr("Subcommands"));
  for (const char* label : {msgid("Usage"), msgid("Positionals"), msgid("OPTIONS"),
                            msgid("SUBCOMMAND"), msgid("REQUIRED")}) {
    if (tr(label) != label) command.get_formatter()->label(label, tr(label));
  }
  for (CLI::Option* option : command.get_options()) {
    option->description(translated(option->get_description()));
    if (lower(option->get_group()) == "options") option->group(tr("Options"));
  }
  for (CLI::App* below : command.get_subcommands([](CLI::App*) { return true; }))
    translate_help(*below);
}

// CLI11's own.
[[maybe_unused]] inline constexpr std::array help_of_help = {
    msgid("Print this help message and exit"),
    msgid("Display program version information and exit"),
    msgid("{} is required"),
    msgid("Could not convert: {}"),
    msgid("{} not in {}"),
    msgid("The following argument was not expected: {}"),
    msgid("The following arguments were not expected: {}"),
    msgid("Run with --help for more information.")};

// The exit status is 0 after --help, and else 2.
inline int explain_parse_error(const CLI::App& app, const CLI::ParseError& error) {
  std::ostringstream complaint;
  const int status = app.exit(error, std::cout, complaint);
  std::cerr << translated(complaint.str());
  return status == 0 ? 0 : 2;
}

}  // namespace gpulab
