// What a submission is compiled and run in.
#pragma once

#include "base/process.hpp"
#include "machine/machine.hpp"

namespace gpulab {

struct SandboxOptions {
  bool bubblewrap = true;         // without it there are only the limits
  std::string user = {};          // to run as, if we are root
  double memory_bytes = 2e9;      // beside the lab's buffers
  std::vector<fs::path> secrets;  // hidden even where they lie among the system's files
};

// Throws if it does not work on this machine.
Confine make_sandbox(const SandboxOptions& options);

// What keeps the usual one from working here.
Obstacle sandbox_obstacle();
// What to do about what bubblewrap has printed.
std::string bubblewrap_fix(const std::string& complaint, bool apparmor_restricts);

}  // namespace gpulab
