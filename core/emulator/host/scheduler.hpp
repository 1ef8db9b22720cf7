// The host's threads are real, so that each has its stack and its thread-local variables. But they
// take turns: one runs until it must wait or gives way, and the next in a fixed order takes over.
// So a run is the same every time, and the emulator needs no locks.
#pragma once

#include <list>

#include "emulator/host/cpu_thread.hpp"

namespace gpulab::emulator {

class Scheduler {
 public:
  CpuThread& main_thread() { return threads_.front(); }
  const std::list<CpuThread>& threads() const { return threads_; }
  // An order hides some races behind a lock, so later calls take the opposite one.
  void set_backwards(bool backwards) { is_backwards_ = backwards; }
  bool is_backwards() const { return is_backwards_; }

  // For a thread that is about to be started. That one must call `arrive` before anything else.
  CpuThread& add_thread();
  // It returns at the thread's first turn. Its last ends when its thread-local variables are gone.
  void arrive(CpuThread& thread);
  void remove(const CpuThread& ended);

  // It ends the process if no thread can go on.
  void wait(Wait wait);
  // False if no other thread could run.
  bool give_way();
  // After a lock or an atomic. The thread may be waiting in a loop, so now and then it gives way.
  void take_turns();
  // Whether the others have got anywhere.
  std::uint64_t progress = 0;

 private:
  struct LastTurn;

  CpuThread* next_after(CpuThread& thread);
  void hand_over(CpuThread& next);
  [[noreturn]] void report_deadlock() const;

  std::list<CpuThread> threads_{1};
  bool is_backwards_ = false;
};

}  // namespace gpulab::emulator
