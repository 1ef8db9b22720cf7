// A long loop and an endless one are told apart by their state. Every million steps the thread's
// registers and stack are hashed. A loop that gets anywhere shows a new hash each time, or stores
// outside its stack. One that does neither, a hundred times in a row, is going round in a circle.
#include "emulator/cuda/host_code.hpp"

#include <pthread.h>

#include <unordered_set>

#include "emulator/cuda/runtime.hpp"
#include "emulator/executor/block.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::int64_t steps_in_a_batch = 1 << 20;
constexpr int repeats_that_prove_a_circle = 100;

struct Progress {
  std::uint32_t call = 0, generation = 0;
  std::int64_t steps = 0;
  std::unordered_set<std::size_t> states = {};
  int repeats = 0;
};

thread_local Progress progress;
std::atomic<std::uint32_t> call_number;

Address top_of_stack() {
  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t bytes = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &bytes);
  pthread_attr_destroy(&attributes);
  return address_of(bottom) + bytes;
}

// The very top holds the worker's own variables.
Address top_of_modules_stack() {
  constexpr std::size_t workers_own = 64 << 10;
  thread_local const Address top = top_of_stack() - workers_own;
  return top;
}

[[gnu::noinline]] void review_state(std::size_t state) {
  using Sort = evidence::OutOfSteps::Sort;
  Runtime& cuda = runtime();
  running.steps_left = steps_in_a_batch;
  if (progress.call != call_number) progress = {.call = call_number};
  progress.steps += steps_in_a_batch;
  const bool has_stored = std::exchange(free_spans.has_progressed, false);
  const bool has_called_cuda =
      std::exchange(progress.generation, cuda.generation) != cuda.generation;
  const bool is_new = progress.states.insert(state).second;
  progress.repeats = has_stored || has_called_cuda || is_new ? 0 : progress.repeats + 1;
  const bool goes_round = progress.repeats == repeats_that_prove_a_circle;
  if (goes_round || progress.steps > cuda.budget.host_steps)
    end_process(evidence::OutOfSteps{.sort = goes_round ? Sort::host_repeats : Sort::host,
                                     .frames = frames(),
                                     .steps = cuda.budget.host_steps});
}

}  // namespace

void look_at_host_access(AccessKind kind, Address address, std::size_t bytes) {
  Runtime& cuda = runtime();
  const std::lock_guard lock(cuda.mutex);
  const HostRuling ruling = check_host_access(cuda, kind, address, bytes);
  if (!ruling.may_go_on) {
    std::fflush(nullptr);
    _exit(1);
  }
  if (std::exchange(free_spans.generation, cuda.generation) != cuda.generation)
    free_spans.spans = {};
  if (ruling.free.bytes > 0)
    free_spans.spans[free_spans.next++ % free_spans.spans.size()] = ruling.free;
}

void note_host_progress() { free_spans.has_progressed = true; }

void restart_host_steps() {
  ++call_number;
  running.steps_left = steps_in_a_batch;
}

[[gnu::noinline]] void review_host_steps() {
  __builtin_unwind_init();  // puts the module's registers on the stack
  review_state(hash_of_stack(top_of_modules_stack()));
}

}  // namespace gpulab::emulator
