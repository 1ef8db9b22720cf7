#include "program/supervisor.hpp"

#include <sys/socket.h>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "machine/machine.hpp"

namespace gpulab {
namespace {

constexpr double seconds_between_looks = 0.05, seconds_between_reports = 10;
constexpr std::size_t most_events_kept = 100'000;

void take_messages(RunnersEnd& channel, ProgramRun& run) {
  const Overloaded take{[&](protocol::Observation& seen) {
                          if (auto* tally = std::get_if<evidence::Tally>(&seen.event)) {
                            run.tally = std::move(*tally);
                          } else if (run.events.size() < most_events_kept) {
                            run.events.push_back(std::move(seen.event));
                          }
                        },
                        [&](protocol::CrashReport& report) { run.crash = report; },
                        [&](protocol::Progress& progress) { run.progress = progress; },
                        [](auto&) {}};
  try {
    while (auto message = channel.next()) std::visit(take, *message);
  } catch (const Garbled&) {
    take_messages(channel, run);  // the program has written there itself
  }
}

}  // namespace

ProgramRun supervise(Command command, const ProgramLimits& limits,
                     const std::function<void(const ProgramRun&)>& show_progress) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error("cannot start the program: {}", last_error());
  const Descriptor ours(ends[0]);
  Descriptor theirs(ends[1]);
  command.descriptors = {theirs.get()};
  command.environment[supervised_gpus_variable] = std::to_string(limits.gpus);
  const double most_bytes =
      limits.gigabytes > 0 ? limits.gigabytes * 1e9 : 0.9 * available_memory_bytes();

  const Stopwatch elapsed;
  Child child(command);
  theirs = Descriptor();
  RunnersEnd channel(ours.get());
  ProgramRun run;
  bool is_open = true;
  for (double next_report = seconds_between_reports; run.stop == ProgramRun::Stop::none;) {
    const bool was_running = child.running();
    if (child.wait_readable(is_open ? ours.get() : -1, seconds_between_looks)) {
      is_open = channel.read_more();
      take_messages(channel, run);
    } else if (!was_running) {
      break;
    }
    run.seconds = elapsed.seconds();
    run.memory_bytes = child.memory_bytes();
    if (run.memory_bytes > most_bytes) run.stop = ProgramRun::Stop::memory;
    if (run.seconds > limits.seconds && child.running()) run.stop = ProgramRun::Stop::time;
    if (run.seconds > next_report && run.stop == ProgramRun::Stop::none) {
      show_progress(run);
      next_report += seconds_between_reports;
    }
  }
  run.ending = child.finish(0);
  run.output = child.take_output();
  return run;
}

}  // namespace gpulab
