// The emulator runs a warp's lanes one after another, and a GPU runs them together. So each lane
// leaves a trace of its basic blocks and accesses, and the traces are then played side by side.
// Where lanes have parted, those that are furthest behind go first, until they all meet again.
#pragma once

#include "emulator/counters/request.hpp"

namespace gpulab::emulator {

struct TraceStep {
  enum class Sort : std::uint8_t { access, hardwares_store, entry };

  Site site = 0;
  std::uint16_t bytes = 0;  // if the table of instructions does not say
  AtomicUpdate update = AtomicUpdate::integer;
  Sort sort = Sort::access;
  Address address = 0;  // for a product of matrices, its flops
};

class LaneTrace {
 public:
  void enter_block(Site site) {
    last_entry_ = steps_.size();
    steps_.push_back({.site = site, .sort = TraceStep::Sort::entry});
  }
  void add(const TraceStep& access) { steps_.push_back(access); }
  std::size_t backlog() const { return steps_.size() - next_; }

 private:
  friend class WarpTrace;

  std::vector<TraceStep> steps_;
  std::size_t next_ = 0, last_entry_ = 0;
  InstructionIndex previous_block_ = 0;
};

// Some lanes' pass through a basic block.
struct Visit {
  InstructionIndex block = 0;
  Lanes lanes = 0;
  bool goes_round = false;  // they come from the end of a loop
};

// What the executor knows of a warp's lanes.
struct LaneStates {
  Lanes running = 0;
  Lanes waiting_in_block = 0;  // at a shuffle or a vote. The others have ended or are at a barrier.
};

class WarpTrace {
 public:
  LaneTrace& lane(std::size_t number) { return lanes_[number]; }

  // None once the traces are played, or if a lane that is still running may yet belong to the next.
  std::optional<Visit> next_visit(const Code& code, const LaneStates& states);
  // The visit's next access, as yet with no space or buffer. False at the
  // end of the visit.
  bool next_request(const Code& code, const Visit& visit, WarpRequest& request);
  void drop_played();
  // For the next block of the grid.
  void restart();

 private:
  std::array<LaneTrace, lanes_in_a_warp> lanes_;
};

}  // namespace gpulab::emulator
