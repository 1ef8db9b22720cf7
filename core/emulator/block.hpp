// Runs the threads of one block. A thread runs until it must wait for others, and then sleeps on a
// fiber.
#pragma once

#include <gpulab/emulator/parts/engine.h>
#include <boost/context/fiber.hpp>

#include "emulator/image.hpp"
#include "emulator/shadow.hpp"

// What kernels read as their constants.
#pragma GCC visibility push(default)
extern "C" uint3 threadIdx, blockIdx;
extern "C" dim3 blockDim, gridDim;
#pragma GCC visibility pop

namespace gpulab::emulator {

using gpulab_emulator::WarpOp;

inline constexpr std::size_t thread_stack_bytes =
    576 << 10;  // a GPU thread may have 512 KiB of its own
inline constexpr std::uint32_t threads_in_a_block = 1024, lanes_in_a_warp = 32;

struct Thread {
  enum class State : std::uint8_t { fresh, ready, at_barrier, at_warp, done };

  std::uint32_t number = 0;
  uint3 index{};
  State state = State::fresh;
  bool entered = false, returned = false;  // is in the kernel's own code; left it by `return`
  Address stack = 0;
  boost::context::fiber fiber = {};

  // What it waits for, and what it gets.
  std::uint32_t site = 0;
  int line = 0, lane = 0;
  WarpOp op = WarpOp::sync;
  unsigned mask = 0;
  std::uint64_t value = 0, result = 0;

  bool owns(Address address) const { return address - stack < thread_stack_bytes; }
};

class Block {
 public:
  Block(dim3 shape, void (*kernel)(const void*), const void* arguments);

  // Runs the block that blockIdx names. False if it was abandoned.
  bool run();

  // For the running thread.
  Thread& current() { return *current_; }
  int barrier(int line, bool vote, std::uint32_t site);
  std::uint64_t meet(WarpOp op, unsigned mask, std::uint64_t value, int lane, std::uint32_t site);
  // Lets the others run, for a thread that may be waiting on one.
  void yield();
  [[noreturn]] void abandon();

  std::uint32_t time() const { return time_; }
  // Whether a barrier or a warp function lies between an access by a thread of this block and the
  // running thread.
  bool has_seen(const Access& earlier) const {
    const std::uint32_t other = earlier.thread % threads_in_a_block, self = current_->number;
    return other == self || earlier.time < last_barrier_ ||
           (other / lanes_in_a_warp == self / lanes_in_a_warp && !met_.empty() &&
            earlier.time < met_[self][other % lanes_in_a_warp]);
  }

 private:
  void resume(Thread& thread);
  void run_threads(Address stack);
  void select(Thread& thread);
  void sleep(Thread::State state);
  bool release_warps();
  unsigned partners_of(const Thread& thread) const;
  void release_lanes(std::uint32_t first, unsigned lanes);
  bool release_barrier();

  void (*kernel_)(const void*);
  const void* arguments_;
  std::vector<Thread> threads_;
  Thread* current_ = nullptr;
  boost::context::fiber scheduler_;
  bool abandoned_ = false, told_of_idle_lane_ = false, told_of_return_ = false;
  std::uint32_t time_ = 0, last_barrier_ = 0;
  std::vector<std::array<std::uint32_t, lanes_in_a_warp>>
      met_;  // when each thread last met each lane of its warp
};

// "thread (3, 1) of block 2"; `thread` is as in an Access.
std::string thread_name(std::uint32_t thread);
// "thread (3, 1) of" the running block.
std::string thread_name(const Thread& thread);

}  // namespace gpulab::emulator
