// Runs a program that was built for the emulator, and gathers what happens. It passes no judgement.
#pragma once

#include "worker/worker.hpp"

namespace gpulab {

struct ProgramLimits {
  int gpus = 3;
  double seconds = 120;
  double gigabytes = 0;  // 0: most of what this machine has free
  GPULAB_FIELDS(gpus, seconds, gigabytes)
};

struct ProgramRun {
  enum class Stop : std::uint8_t { none, time, memory };

  evidence::Events events = {};
  evidence::Tally tally = {};  // the newest, if it counts
  std::optional<protocol::CrashReport> crash = {};
  Ending ending = {};
  Stop stop = Stop::none;
  double seconds = 0, memory_bytes = 0;  // when it ended or was stopped
  protocol::Progress progress = {};
  std::string output = {};  // unless it went to ours
};

// `show_progress` is called every ten seconds.
ProgramRun supervise(Command command, const ProgramLimits& limits,
                     const std::function<void(const ProgramRun&)>& show_progress);

}  // namespace gpulab
