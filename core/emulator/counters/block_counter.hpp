// Counts what the blocks of one launch do, a block at a time.
#pragma once

#include "emulator/counters/memory_system.hpp"
#include "emulator/counters/warp_trace.hpp"
#include "emulator/machine/thread.hpp"

namespace gpulab::emulator {

struct Visits {
  double warps = 0, lanes = 0;
};

struct BlockCounts {
  std::unordered_map<InstructionIndex, Counts> accesses = {};
  std::unordered_map<InstructionIndex, Visits> basic_blocks = {};
  MemorySystem memory = {};
  Chain chain = {};
  double global_accesses = 0, busiest_threads_accesses = 0;
  // Over 1 for a block that was too long to follow to its end. All of the above must be scaled.
  double scale = 1;
  std::int64_t effort = 0;
};

class BlockCounter {
 public:
  BlockCounter(VirtualMachine& machine, const Code& code, std::size_t dynamic_shared_bytes,
               bool has_restrict);

  void begin(std::span<const Thread> threads);
  void run_thread(std::uint32_t thread);
  // Whether the thread should let the others catch up.
  bool enter_block(Site site) {
    ++(lane_ ? traced_entries_ : untraced_entries_);
    if (!lane_) return false;
    lane_->enter_block(site);
    if (lane_->backlog() < longest_backlog) return false;
    play(thread_ / lanes_in_a_warp, false);
    return true;
  }
  void access(const TraceStep& step) {
    if (lane_) lane_->add(step);
  }
  void access_by_hardware(const void* return_address, evidence::AccessKind kind, Address address,
                          std::size_t bytes);
  // While the threads are still at it.
  void pass_barrier();
  void leave_barrier(Site site);
  BlockCounts finish();

  // These two are of all the blocks so far.
  std::size_t static_shared_bytes() const;
  const std::map<InstructionIndex, WarpRequest>& costliest_requests() const { return costliest_; }

 private:
  static constexpr std::size_t longest_backlog = 512;

  struct Warp {
    WarpTrace trace;
    Scoreboard scoreboard;
  };
  struct SharedVariable {
    Span span;
    bool is_static = false, is_used = false;
  };

  void play(std::size_t warp, bool to_the_end);
  void take_requests(Warp& warp, const Visit& visit);
  bool locate(WarpRequest& request);
  void count_stretch(std::size_t warp);
  AccessTime count_request(const WarpRequest& request, std::size_t warp);
  Chain catch_up();

  VirtualMachine& machine_;
  const Code& code_;
  bool has_restrict_;
  std::map<Address, SharedVariable> shared_;  // by their ends
  std::vector<Warp> warps_;
  std::map<InstructionIndex, WarpRequest> costliest_;
  std::unordered_map<InstructionIndex, double> highest_costs_;

  // Of the running block.
  std::span<const Thread> threads_;
  std::uint32_t thread_ = 0;
  LaneTrace* lane_ = nullptr;  // null once it has gone on for too long
  std::int64_t traced_entries_ = 0, untraced_entries_ = 0;
  Chain start_ = {};
  std::vector<double> accesses_by_thread_;
  BlockCounts counts_;

  // Code that the compiler sees as one: a basic block, or the rounds of a loop that it unrolls.
  struct Round {
    Visit visit;
    std::size_t end = 0;  // of its requests
  };
  std::vector<Round> rounds_;
  std::vector<WarpRequest> requests_;
  std::vector<AccessTime> times_;
};

}  // namespace gpulab::emulator
