#include "emulator/host/scheduler.hpp"

#include <pthread.h>

#include "emulator/host/host.hpp"
#include "emulator/host/steps.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t most_threads = 1024;

Span own_stack() {
  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t bytes = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &bytes);
  pthread_attr_destroy(&attributes);
  return {address_of(bottom), bytes};
}

void wait_for_turn(CpuThread& thread) {
  while (sem_wait(&thread.turn) != 0) continue;  // a signal came between
}

}  // namespace

CpuThread& adopt_thread() {
  CpuThread& main = host().scheduler.main_thread();
  if (main.stack.bytes > 0)
    end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::librarys_threads});
  main.stack = own_stack();
  return *(own_thread = &main);
}

struct Scheduler::LastTurn {
  ~LastTurn() {
    Scheduler& scheduler = host().scheduler;
    own_thread->has_ended = true;
    forget_stack_below(*own_thread, own_thread->stack.end());
    ++scheduler.progress;
    CpuThread* next = scheduler.next_after(*own_thread);
    if (!next) scheduler.report_deadlock();
    scheduler.hand_over(*next);
  }
};

CpuThread& Scheduler::add_thread() {
  if (threads_.size() > most_threads)
    end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::too_many_threads});
  forget_routes();
  return threads_.emplace_back();
}

void Scheduler::arrive(CpuThread& thread) {
  own_thread = &thread;
  wait_for_turn(thread);
  thread.stack = own_stack();
  forget_routes();
  thread_local const LastTurn last_turn;  // the first to be made is the last to go
}

void Scheduler::remove(const CpuThread& ended) {
  threads_.remove_if([&](const CpuThread& thread) { return &thread == &ended; });
  forget_routes();
}

// While a device's region runs, its data lies where the host's should. So only its threads may run.
CpuThread* Scheduler::next_after(CpuThread& thread) {
  auto at =
      std::ranges::find_if(threads_, [&](const CpuThread& other) { return &other == &thread; });
  for (std::size_t others = threads_.size() - 1; others > 0; --others) {
    if (is_backwards_) {
      at = std::prev(at == threads_.begin() ? threads_.end() : at);
    } else if (++at == threads_.end()) {
      at = threads_.begin();
    }
    const bool can_run =
        !at->has_ended && at->region == thread.region && (!at->wait.is_over || at->wait.is_over());
    if (can_run) return &*at;
  }
  return nullptr;
}

void Scheduler::hand_over(CpuThread& next) {
  count_steps(this_thread());
  host().races.finish_store();
  host().timeline.run(*next.strand);
  sem_post(&next.turn);
}

void Scheduler::wait(Wait wait) {
  if (wait.is_over()) return;
  CpuThread& self = this_thread();
  self.wait = std::move(wait);
  ++progress;
  if (!give_way()) report_deadlock();
  self.wait = {};
}

bool Scheduler::give_way() {
  CpuThread& self = this_thread();
  CpuThread* next = next_after(self);
  if (!next) return false;
  hand_over(*next);
  wait_for_turn(self);
  return true;
}

void Scheduler::take_turns() {
  constexpr std::uint32_t always_at_first = 16, later_every = 128;
  const std::uint32_t count = ++this_thread().synchronizations;
  if (count <= always_at_first || count % later_every == 0) give_way();
}

// A thread that waits for a lock says more than those that wait for it at a barrier.
void Scheduler::report_deadlock() const {
  const Wait* told = nullptr;
  for (const CpuThread& thread : threads_) {
    if (thread.deferred_tasks > 0)
      end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::task_waits});
    const bool says_more = !told || thread.wait.sort == evidence::Deadlock::Sort::lock;
    if (thread.wait.site != 0 && says_more) told = &thread.wait;
  }
  end_process(told ? evidence::Deadlock{.sort = told->sort, .frames = {told->site}}
                   : evidence::Deadlock());
}

}  // namespace gpulab::emulator
