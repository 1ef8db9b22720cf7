#include "course/grading/judging/confirm.hpp"

#include <cmath>

#include "base/units.hpp"
#include "course/grading/judging/stall_watch.hpp"
#include "runner/diagnosis.hpp"

namespace gpulab {
namespace {

// The control: a function that does nothing, built and loaded in the same sandbox.
Obstacle obstacle_to_any_code(const Subject& subject, Processor ran_on) {
  Machine machine = subject.machine;
  if (ran_on != Processor::gpu) machine.gpus.clear();
  const bool is_emulated = ran_on == Processor::emulator;

  return try_backend("", subject.task.backend, is_emulated ? Purpose::emulating : Purpose::timing,
                     machine, subject.options.confine)
      .obstacle;
}

std::string doubt_about(const Subject& subject, const TaskReport& report, double memory_bytes) {
  if (report.has_error() && report.findings[0].ran_on == Processor::gpu &&
      report.findings[0].kind == Kind::cuda_error)
    return "the GPU had too little free memory";
  const double free_bytes = available_memory_bytes();
  if (!report.has(Kind::timeout) && free_bytes < memory_bytes)
    return fmt::format("only {} of memory is free, and --memory allows it {}",
                       format_bytes(free_bytes), format_bytes(memory_bytes));
  const Obstacle obstacle = obstacle_to_any_code(subject, report.ran_on);
  return obstacle ? "no code runs here: " + obstacle.reason : "";
}

}  // namespace

Confirmation confirm(const Subject& subject, double memory_bytes) {
  constexpr int most_tries = 2;
  constexpr double too_busy = 0.85, much_busier = 0.35;
  Confirmation confirmation;
  for (int tries = 0; tries < most_tries; ++tries) {
    // The time that other programs take is given back.
    const double busy = busy_share();
    Task patient = subject.task;
    if (busy > 0) patient.timeout = std::ceil(patient.timeout / (1 - std::min(busy, too_busy)));
    const StallWatch watch;
    confirmation = {
        check_file({subject.lab, patient, subject.file, subject.machine, subject.options})};
    if (!confirmation.report.may_be_the_machine) break;
    if (watch.has_stalled()) {
      confirmation.doubt = "the machine stalled";
    } else if (busy > too_busy || busy_share() > busy + much_busier) {
      confirmation.doubt = "the machine is busy with other programs";
    } else {
      confirmation.doubt = doubt_about(subject, confirmation.report, memory_bytes);
      break;
    }
  }
  return confirmation;
}

}  // namespace gpulab
