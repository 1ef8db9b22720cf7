// The host's side of the emulator: its threads, what orders them, and the watch on their memory.
#pragma once

#include "emulator/cuda/runtime.hpp"
#include "emulator/executor/block.hpp"
#include "emulator/host/data_races.hpp"
#include "emulator/host/heap.hpp"
#include "emulator/host/scheduler.hpp"
#include "emulator/host/short_copy.hpp"

// In a function that the module calls.
#define GPULAB_CALLER __builtin_return_address(0)

namespace gpulab::emulator {

// Adds up the work of a call's regions, on the host or on the devices.
struct WorkTally {
  void add_region(Site directive, std::int64_t steps, int threads);

  evidence::WorkAndSpan total = {};
  std::int64_t largest = -1;
};

struct Host {
  Scheduler scheduler;
  Timeline timeline{scheduler.main_thread().first_strand};
  Heap heap;
  std::optional<ShortCopy> short_copy;
  int teams_and_threads = 0;  // that are at work beside the main thread

  // Of the present call.
  std::unique_ptr<AddressShadow> shadow = std::make_unique<AddressShadow>();
  // For what a device's region uses without mapping it, such as its own variables.
  std::unique_ptr<AddressShadow> unmapped_shadow = std::make_unique<AddressShadow>();
  DataRaces races;
  std::int64_t effort_left = 0;  // in accesses
  std::int64_t heap_searches_left = 0;
  Moment call_start = 0;
  std::map<Site, int> allowances_given;
  std::vector<Span> outputs;
  std::int64_t steps = 0;
  WorkTally on_host, on_devices;
  bool was_switched_off = false;
  std::int64_t lone_iteration = 0, accesses_checked = 0;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): as with the runtime
inline Host& the_host = *new Host;
inline Host& host() { return the_host; }

inline Site site_of(const void* return_address) { return runtime().image.site_of(return_address); }
// After any change in what an address means.
inline void forget_routes() { ++runtime().generation; }

// As many as the worker has been told to use for OpenMP.
int emulated_cores();

void begin_host_call(std::vector<Span> outputs);
void end_host_call();

// Gives the thread's steps to its strand.
inline void count_steps(CpuThread& thread) {
  const std::int64_t taken = thread.steps_given - running.steps_left;
  const std::int64_t fresh = taken - std::exchange(thread.steps_counted, taken);
  thread.strand->span += fresh;
  host().steps += fresh;
}

void run_strand(Strand& strand);
void release(Sync& sync, const Strand* known_to_all = nullptr);
void acquire(const Sync& sync);
// The same, for work that the strand waits for to the end.
void join(const Sync& sync);

inline bool is_checking(const CpuThread& thread) {
  return host().effort_left > 0 || thread.allowance > 0;
}
// Once a call's effort is spent, a few accesses are still checked where a construct starts.
void give_allowance(CpuThread& thread, Site construct);
// For frames that another strand will use next.
void forget_stack_below(CpuThread& thread, Address frame);
// Tells if all of a region's threads or gangs have raced to make the same stores.
void check_for_redundant_work(const std::vector<Stores>& stores, Site directive, Moment start,
                              evidence::RedundantWork::Sort sort);

}  // namespace gpulab::emulator
