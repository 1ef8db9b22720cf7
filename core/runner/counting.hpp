// One call of a variant or a task's file on the emulator, with its counters.
#pragma once

#include "runner/workload.hpp"
#include "toolchain/module.hpp"
#include "worker/worker.hpp"

namespace gpulab {

// Whatever the recipe's purpose and machine.
Module build_counted(Recipe recipe, PrecompiledHeaders* precompiled = nullptr);

struct CountingOptions {
  Scrutiny::Counting counting = Scrutiny::Counting::profile;
  Memory memory = Memory::host;
  int gpus = 1;
  double seconds = 120;
  Json knobs = Json::object();
  Confine confine = {};
};

struct CountedCall {
  evidence::Tally tally = {};
  evidence::Events events = {};  // all the others
  std::string failure = {};      // why it did not return as it should: "it crashed"
  bool has_timed_out = false;
};

// The workload has been filled. May throw Unavailable.
CountedCall count_call(const fs::path& module, const Workload& workload, const Arena& arena,
                       const CountingOptions& options);

// Of all its kernels.
Counts total_counts(const evidence::Tally& tally);
// How many threads, or iterations that may run at once, would each have as much to do as the
// busiest.
double threads_at_work(const evidence::Tally& tally);

}  // namespace gpulab
