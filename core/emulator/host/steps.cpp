// A long loop and an endless one are told apart by their state. Every million steps the thread's
// registers and stack are hashed. A loop that gets anywhere shows a new hash each time, or stores
// outside its stack. If no thread does either, a hundred times in a row, it is going round in a
// circle.
#include "emulator/host/steps.hpp"

#include <unordered_set>

#include "emulator/host/host.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::int64_t steps_in_a_batch = 1 << 20;
constexpr int repeats_that_prove_a_circle = 100;

struct Progress {
  std::uint32_t call = 0, generation = 0;
  std::uint64_t of_all_threads = 0;
  std::int64_t steps = 0;
  std::unordered_set<std::size_t> states = {};
  int repeats = 0;
};

thread_local Progress progress;
std::uint32_t call_number;

// The very top holds the worker's own variables.
Address top_of_modules_stack(const CpuThread& thread) {
  constexpr std::size_t workers_own = 64 << 10;
  return thread.stack.end() - std::min(workers_own, thread.stack.bytes / 16);
}

void give_batch(CpuThread& thread) {
  thread.steps_given += steps_in_a_batch - running.steps_left;
  running.steps_left = steps_in_a_batch;
}

[[noreturn]] void end_for_want_of_steps(bool goes_round) {
  using Sort = evidence::OutOfSteps::Sort;
  // A task runs as soon as it is made, so one that waits for later code waits in vain.
  if (this_thread().deferred_tasks > 0 && goes_round)
    end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::task_waits});
  end_process(evidence::OutOfSteps{.sort = goes_round ? Sort::host_repeats : Sort::host,
                                   .frames = frames(),
                                   .steps = runtime().budget.host_steps});
}

[[gnu::noinline]] void review_state(std::size_t state) {
  CpuThread& self = this_thread();
  Scheduler& scheduler = host().scheduler;
  const std::uint32_t generation = runtime().generation;
  give_batch(self);
  if (progress.call != call_number) progress = {.call = call_number};
  progress.steps += steps_in_a_batch;
  const bool has_stored = std::exchange(self.has_stored, false);
  const bool has_called_runtime = std::exchange(progress.generation, generation) != generation;
  const bool is_new = progress.states.insert(state).second;
  if (has_stored || has_called_runtime || is_new) ++scheduler.progress;
  const bool stands_still =
      std::exchange(progress.of_all_threads, scheduler.progress) == scheduler.progress;
  progress.repeats = stands_still ? progress.repeats + 1 : 0;
  const bool goes_round = progress.repeats == repeats_that_prove_a_circle;
  if (goes_round || progress.steps > runtime().budget.host_steps) end_for_want_of_steps(goes_round);
  scheduler.give_way();
}

}  // namespace

void note_host_progress() { this_thread().has_stored = true; }

void restart_host_steps() {
  ++call_number;
  give_batch(this_thread());
}

[[gnu::noinline]] void review_long_block(const void* return_address) {
  __builtin_unwind_init();  // puts the module's registers on the stack
  running.block->review_steps(site_of(return_address),
                              hash_of_stack(running.block->top_of_stack()));
}

[[gnu::noinline]] void review_host_steps() {
  // A program may wait for input or for a file, which changes nothing that is hashed.
  if (runtime().budget.is_program()) {
    give_batch(this_thread());
    ++host().scheduler.progress;
    host().scheduler.give_way();
    return;
  }
  __builtin_unwind_init();  // puts the module's registers on the stack
  review_state(hash_of_stack(top_of_modules_stack(this_thread())));
}

void give_first_steps() { give_batch(this_thread()); }

}  // namespace gpulab::emulator
