// Runs the threads of a block, one at a time and always in the same order.
//
// A thread runs until it ends or must wait for others, and then sleeps on its own stack. A warp
// runs until all its lanes have ended or are at a barrier, and then the next warp does. A thread
// that ends hands its stack to the next, so a kernel without barriers never switches at all.
#pragma once

#include <span>

#include "emulator/counters/block_counter.hpp"
#include "emulator/executor/circle.hpp"
#include "emulator/executor/fiber.hpp"
#include "emulator/machine/thread.hpp"
#include "emulator/observers/observers.hpp"

namespace gpulab::emulator {

class Block;

// What the hooks need to know of the host thread that calls them.
struct Running {
  Block* block = nullptr;           // null in the host's own code
  Observers* observers = nullptr;   // null there, and in a block that is not checked
  BlockCounter* counter = nullptr;  // in a block that is counted
  Address stack = 0;
  std::int64_t steps_left = 0;  // a step is a branch

  bool owns(Address address) const { return address - stack < thread_stack_bytes; }
};

[[gnu::tls_model("initial-exec")]] inline constinit thread_local Running running;

using gpulab_emulator::SplitBarrier;
using KernelCode = void (*)(const void* arguments);

struct BlockSetup {
  evidence::Sides grid, block;
  int device = 0;
  gpulab_emulator::LaunchStyle style = {};
  KernelCode code = nullptr;
  bool runs_rows = false;  // it is an unchecked copy, which goes through a row of threads itself
  const void* arguments = nullptr;
  Observers* observers = nullptr;
  BlockCounter* counter = nullptr;
  std::int64_t most_steps = 0, most_checked_steps = INT64_MAX;
};

struct BlockEnding {
  enum class Sort : std::uint8_t {
    finished,
    faulted,
    refused,
    out_of_steps,
    goes_round,
    at_grid_barrier
  };

  Sort sort = Sort::finished;
  cudaError_t error = cudaSuccess;  // of a fault
  Site site = 0;                    // where the steps ran out, or the loop or barrier is
};

// One object runs any number of a launch's blocks, on the host thread that made it.
class Block {
 public:
  Block(const BlockSetup& setup, Stacks::Lease stacks, VirtualMachine& machine);

  BlockEnding run(std::uint64_t number);
  // These two are for one that waits at a barrier of the grid.
  BlockEnding resume();
  void give_up() { stacks_->take_all_back(); }
  void stop_checking() { setup_.observers = nullptr; }
  std::int64_t steps() const { return steps_; }
  // False once a block has taken too many steps for that.
  bool is_checked() const { return setup_.observers != nullptr; }
  // Whether its threads have done anything that shows in which order blocks run.
  bool has_used_atomics() const { return has_used_atomics_; }
  // Whether they may wait for each other, as only the checked copy of a kernel lets them.
  bool has_polled() const { return has_polled_; }
  std::int64_t polls() const { return polls_; }

  // The rest is for the running thread.
  evidence::ThreadId thread_id() const;
  void note_return() { current_->returned = true; }
  int device() const { return setup_.device; }
  bool is_librarys() const { return setup_.style == gpulab_emulator::LaunchStyle::library; }
  bool is_cooperative() const { return setup_.style == gpulab_emulator::LaunchStyle::cooperative; }
  int barrier(bool vote, Site site);
  void grid_barrier(Site site);
  unsigned arrive(SplitBarrier& barrier, int count);
  void await(const SplitBarrier& barrier, unsigned phase, Site site);
  std::uint64_t exchange(std::uint32_t first, std::uint32_t count, std::uint64_t value,
                         std::uint32_t source, Site site);
  std::uint64_t collective(Collective collective, unsigned mask, std::uint64_t value, int lane,
                           Site site);
  void note_atomic() { has_used_atomics_ = true; }
  void note_polling() { has_polled_ = true; }
  bool is_first_clock_reading() const { return clock_ == 0; }
  // It advances only by being read, so that a kernel which waits for it ends soon.
  std::int64_t read_clock() {
    ++turn_;
    return clock_ += 1000;
  }
  // After a batch of steps: gives it another, or ends the block. `stack` is from hash_of_stack.
  void review_steps(Site site, std::size_t stack);
  Address top_of_stack() const { return current_->stack + thread_stack_bytes; }
  // For an atomic or volatile access. One that goes to the same address again and again may be
  // waiting for another thread, so now and then the others get their turn.
  void poll(Address address);
  // Lets the other threads have a turn.
  void rest();
  void obey(Ruling ruling);
  [[noreturn]] void abandon(BlockEnding ending);

 private:
  BlockEnding take_turn(Thread& first);
  [[noreturn]] void misuse_barrier(evidence::BarrierMisuse::Sort sort, Site site);
  static void enter_fiber();
  [[noreturn]] void run_threads();
  bool next_row();
  void leave_rows();
  std::int64_t next_batch();
  void select(Thread& thread);
  void switch_to(Thread* next, Context* from);
  void sleep(Thread::State state);

  std::uint32_t number_of(const Thread& thread) const {
    return static_cast<std::uint32_t>(&thread - threads_.data());
  }
  Thread* next_thread();
  Thread* search_for_thread();
  Thread* first_runnable(std::size_t begin, std::size_t end);
  bool complete_collectives(std::uint32_t warp);
  bool release_barrier();

  BlockSetup setup_;
  Stacks::Lease stacks_;
  const evidence::Witness& witness_;
  std::vector<Thread> threads_;
  Thread* current_ = nullptr;
  Context launcher_ = nullptr;
  std::uint64_t number_ = 0;
  BlockEnding ending_;
  bool in_rows_ = false;  // no thread has had to wait yet, and `threads_` is not kept up
  std::uint32_t at_barrier_ = 0, at_collectives_ = 0;
  int votes_ = 0, counted_votes_ = 0;
  std::optional<Site> grid_barrier_;  // if that is the one at which its threads are arriving
  std::size_t idle_turns_ =
      0;  // of threads that wait at split barriers, since any other did anything
  std::map<std::pair<std::uint32_t, std::uint32_t>, SplitBarrier>
      tile_barriers_;  // by first thread and count

  CircleWatch circle_;
  std::uint64_t turn_ = 0;
  std::int64_t steps_ = 0, steps_in_reserve_ = 0, polls_ = 0, clock_ = 0;
  Address last_polled_ = 0;
  const Thread* poller_ = nullptr;
  std::int64_t polls_in_a_row_ = 0;
  bool has_used_atomics_ = false, has_polled_ = false;
  bool reported_idle_lane_ = false, reported_divergence_ = false;
};

// For memory that a texture unit or a copy engine uses in the running thread's name.
inline void watch_hardware_access(const void* return_address, AccessKind kind, Address address,
                                  std::size_t bytes) {
  if (running.owns(address)) return;
  if (running.counter) running.counter->access_by_hardware(return_address, kind, address, bytes);
  if (running.observers)
    running.block->obey(
        running.observers->access_by_hardware(return_address, kind, address, bytes));
}

}  // namespace gpulab::emulator
