#pragma once

#include <functional>

#include "base/fields.hpp"
#include "base/process.hpp"
#include "runner/journal.hpp"

namespace gpulab {

struct Progress {
  std::size_t done = 0, total = 0;
  std::string label;  // what is being measured now
  std::optional<double> seconds_left;
  GPULAB_FIELDS(done, total, label, seconds_left)
};

struct RunOptions {
  std::function<void(const Progress&)> on_progress = [](const Progress&) {};
  std::function<void(const Measurement&)> on_measurement = [](const Measurement&) {};
  Warn warn = ignore_warning;
  std::function<bool(const Job&)> wanted = [](const Job&) { return true; };
  fs::path cache = {};
  Confine confine = {};  // for students' files
};

// Waits for a turn at the GPUs, and makes the measurements that the journal lacks. It is saved
// however this ends, Ctrl-C included.
void run_plan(const Plan& plan, const Machine& machine, Journal& journal,
              const RunOptions& options);

}  // namespace gpulab
