// Each command adds itself to the command line. Its action returns the exit status, or throws.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <functional>
#include <memory>

#include "cli/terminal.hpp"

namespace gpulab {

enum ExitStatus : std::uint8_t {
  all_well = 0,
  something_wrong = 1,
  bad_call = 2,
  not_judged = 3,
  interrupted = 130
};

class CommandLine {
 public:
  explicit CommandLine(CLI::App& app) : app_(app) {}

  // Returns the command, to add flags to, and the options that they fill.
  template <class Options>
  std::pair<CLI::App&, Options&> add(const char* name, const char* help,
                                     int (*action)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app_.add_subcommand(name, help);
    command->callback([this, options, action] { chosen_ = [=] { return action(*options); }; });
    return {*command, *options};
  }

  int run_chosen() const { return chosen_(); }
  // What follows `--`, which only `check` and `profile` take.
  std::vector<std::string> passed_on;
  explicit operator bool() const { return chosen_ != nullptr; }

 private:
  CLI::App& app_;
  std::function<int()> chosen_;
};

void add_doctor(CommandLine& line);
void add_list(CommandLine& line);
void add_run(CommandLine& line);
void add_show(CommandLine& line);
void add_compare(CommandLine& line);
void add_start(CommandLine& line);
void add_check(CommandLine& line);
void add_profile(CommandLine& line);
void add_emulate(CommandLine& line);
void add_hint(CommandLine& line);
void add_submit(CommandLine& line);
void add_new(CommandLine& line);
void add_validate(CommandLine& line);
void add_release(CommandLine& line);
void add_grade(CommandLine& line);
void add_keys(CommandLine& line);
void add_serve(CommandLine& line);
void add_build(CommandLine& line);
void add_graphical(CommandLine& line);

// For a stand-in compiler, or the supervisor of a program. None if it was started as gpulab.
std::optional<int> run_under_another_name(const std::vector<std::string>& arguments);
// Replaces this process with gpulab-gui if the command is one of that program's.
void hand_over_if_graphical(char** argv);

}  // namespace gpulab
