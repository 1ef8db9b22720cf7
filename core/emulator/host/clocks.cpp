#include "emulator/host/clocks.hpp"

#include <gpulab/emulator/parts/engine.h>
#include <sys/time.h>

#include <chrono>

#include "emulator/host/steps.hpp"
#include "emulator/offload/queues.hpp"

namespace gpulab::emulator {
namespace {

// Code that waits for a time reads its clock millions of times.
constexpr int most_readings_looked_at = 10'000;

std::optional<evidence::EarlyClock> work_under_way(const ClockReading& start) {
  const Order& order = runtime().order;
  for (const auto& [stream, op] : host_thread().newest_work) {
    if (op > start.newest_op && !order.has_ended(op, order.host()))
      return evidence::EarlyClock{.running = order.operation(op)};
  }
  const std::optional<Site> directive = directive_under_way(start.moment);
  if (!directive) return std::nullopt;
  return evidence::EarlyClock{.sort = evidence::EarlyClock::Sort::of_queue,
                              .running = {.frames = {*directive}}};
}

}  // namespace

void note_clock_read(Clock clock) {
  note_host_progress();
  ClockReading& last = host_thread().clocks[static_cast<int>(clock)];
  if (last.count > most_readings_looked_at) return;
  const Frames place = frames();
  if (last.count > 0) {
    runtime().witness(evidence::TimeTaken{place});
    if (auto event = work_under_way(last)) {
      event->start = last.frames;
      event->stop = place;
      runtime().witness(*event);
    }
  }
  last = {.frames = place,
          .newest_op = runtime().order.newest(),
          .moment = host().timeline.advance(),
          .count = last.count + 1};
}

}  // namespace gpulab::emulator

using gpulab::emulator::Clock, gpulab::emulator::note_clock_read, gpulab::emulator::running;

long long gpulab_emulator::multiprocessor_clock() {
  if (running.observers && running.block->is_first_clock_reading())
    gpulab::emulator::runtime().witness(gpulab::evidence::TimeTaken{gpulab::emulator::frames()});
  return running.block ? running.block->read_clock() : 0;
}

// The linker sends the module's calls here. The odd names are those of std::chrono's now().
#pragma GCC visibility push(default)
extern "C" {

std::clock_t __wrap_clock() {
  if (running.block) return gpulab_emulator::multiprocessor_clock();
  note_clock_read(Clock::processor);
  return std::clock();
}

std::time_t __wrap_time(std::time_t* time) {
  note_clock_read(Clock::calendar);
  return std::time(time);
}

int __wrap_gettimeofday(timeval* time, void* zone) {
  note_clock_read(Clock::of_day);
  return gettimeofday(time, zone);
}

int __wrap_clock_gettime(clockid_t clock, timespec* time) {
  note_clock_read(Clock::posix);
  return clock_gettime(clock, time);
}

int __wrap_timespec_get(timespec* time, int base) {
  note_clock_read(Clock::posix);
  return timespec_get(time, base);
}

std::int64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv() {
  note_clock_read(Clock::steady);
  return std::chrono::steady_clock::now().time_since_epoch().count();
}

std::int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv() {
  note_clock_read(Clock::system);
  return std::chrono::system_clock::now().time_since_epoch().count();
}
}
#pragma GCC visibility pop
