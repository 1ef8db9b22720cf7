// Threads that the module starts itself, with pthread_create, std::thread or std::async.
//
// The linker sends its calls here. Threads take turns, so no call may block: each wait goes through
// the scheduler.
#include <pthread.h>

#include <thread>

#include "emulator/host/locks.hpp"
#include "emulator/host/steps.hpp"

namespace gpulab::emulator {

// As libstdc++ lays out what a std::thread is to run. In an unnamed namespace, the compiler would
// take it that nothing derives from it.
struct ThreadState {
  virtual ~ThreadState() = default;
  virtual void run() = 0;
};

namespace {

struct StartedThread {
  CpuThread* thread = nullptr;
  void* (*routine)(void*) = nullptr;
  void* argument = nullptr;
};

std::map<pthread_t, CpuThread*> joinable_threads;

void* run_started_thread(void* boxed) {
  const StartedThread started = *std::unique_ptr<StartedThread>(static_cast<StartedThread*>(boxed));
  host().scheduler.arrive(*started.thread);
  give_first_steps();
  give_allowance(*started.thread, started.thread->strand->actor.directive);
  return started.routine(started.argument);
}

int start_thread(pthread_t* id, const pthread_attr_t* attributes, void* (*routine)(void*),
                 void* argument, Site site) {
  CpuThread& thread = host().scheduler.add_thread();
  Sync so_far;
  release(so_far);
  thread.first_strand = {
      .actor = {.sort = AgentSort::thread, .number = ++host().teams_and_threads, .directive = site},
      .known = so_far.released,
      .span = so_far.span};
  if (pthread_create(id, attributes, run_started_thread,
                     new StartedThread{&thread, routine, argument}) != 0)
    end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::too_many_threads});
  joinable_threads[*id] = &thread;
  return 0;
}

void wait_for_end_of(pthread_t id, Site site) {
  const auto found = joinable_threads.extract(id);
  if (!found) return;
  const CpuThread& thread = *found.mapped();
  host().scheduler.wait({.is_over = [&] { return thread.has_ended; }, .site = site});
  join({.released = thread.first_strand.known,
        .last_release = host().timeline.advance(),
        .span = thread.first_strand.span});
  --host().teams_and_threads;
  host().on_host.add_region(thread.first_strand.actor.directive, 0, 0);
  host().scheduler.remove(thread);
}

void* run_thread_state(void* state) {
  std::unique_ptr<ThreadState>(static_cast<ThreadState*>(state))->run();
  return nullptr;
}

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

#pragma GCC visibility push(default)
extern "C" {

int __wrap_pthread_create(pthread_t* id, const pthread_attr_t* attributes, void* (*routine)(void*),
                          void* argument) {
  return start_thread(id, attributes, routine, argument, site_of(GPULAB_CALLER));
}

int __wrap_pthread_join(pthread_t id, void** result) {
  wait_for_end_of(id, site_of(GPULAB_CALLER));
  return pthread_join(id, result);
}

// std::thread::_M_start_thread. A std::thread holds only its pthread_t.
void __wrap__ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE(
    pthread_t* thread, void** state) {
  start_thread(thread, nullptr, run_thread_state, std::exchange(*state, nullptr),
               site_of(GPULAB_CALLER));
}

void __wrap__ZNSt6thread4joinEv(std::thread* thread) {
  wait_for_end_of(thread->native_handle(), site_of(GPULAB_CALLER));
  thread->join();
}

// std::thread::hardware_concurrency, which must not make the verdict depend on the machine.
unsigned __wrap__ZNSt6thread20hardware_concurrencyEv() {
  return static_cast<unsigned>(emulated_cores());
}
}
#pragma GCC visibility pop
