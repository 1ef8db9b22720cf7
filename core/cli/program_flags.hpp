#pragma once

#include <CLI/CLI.hpp>

#include "program/supervisor.hpp"

namespace gpulab {

// --seconds and --memory, for `check`, `profile` and `emulate`.
inline void add_limit_flags(CLI::App& command, ProgramLimits& limits) {
  command.add_option("--seconds", limits.seconds, "Stop a program after so long (default: 120)")
      ->check(CLI::Range(0.1, 1e6));
  command
      .add_option("--memory", limits.gigabytes,
                  "Stop a program at so many GB (default: most of what is free)")
      ->check(CLI::Range(0.01, 1e6));
}

}  // namespace gpulab
