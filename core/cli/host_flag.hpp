// --host, for `doctor`, `check`, `run` and `profile`.
#pragma once

#include "cli/commands.hpp"
#include "remote/client/jobs.hpp"

namespace gpulab {

class HostFlag {
 public:
  CLI::Option* add_to(CLI::App& command);

  bool is_given() const { return typed_.has_value(); }
  // The flag's, or else GPULAB_HOST, or else the config's. None for this machine.
  std::optional<remote::Host> choose(const std::string& of_config) const;
  // With the config of the workspace that holds this folder, if one does.
  std::optional<remote::Host> choose_in(const fs::path& folder) const;
  // The same, but `--on emulator` needs no host, and goes to one only if the flag says so.
  std::optional<remote::Host> choose_for_code(const fs::path& folder, const std::string& on) const {
    return on == "emulator" && !is_given() ? std::nullopt : choose_in(folder);
  }

 private:
  std::optional<std::string> typed_;
};

// For work that takes a line only in a terminal.
std::function<void(const Progress&)> showing_in_terminal(ProgressLine& line);

}  // namespace gpulab
