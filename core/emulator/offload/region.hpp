// A compute region of OpenACC's, or a target region of OpenMP's, while it runs.
//
// Its code is not moved, and its pointers are not translated. Instead the device's copy of the data
// changes places with the host's, as the region reaches it, and changes back when the region ends.
// No other thread runs meanwhile, so each side only ever sees its own copy.
#pragma once

#include "emulator/offload/devices.hpp"
#include "emulator/offload/queues.hpp"

namespace gpulab::emulator {

class RunningRegion {
 public:
  // The thread's innermost scope must be the region's.
  explicit RunningRegion(const Placement& placement);
  RunningRegion(const RunningRegion&) = delete;
  RunningRegion& operator=(const RunningRegion&) = delete;
  ~RunningRegion();

  int device() const { return operation_.placement().device; }
  Site site() const { return operation_.placement().site; }
  Moment start() const { return start_; }
  // Null for a target region that no rewritten directive has described.
  const Scope* scope() const { return scope_; }
  // The place of that scope among its thread's.
  std::size_t depth() const { return depth_; }
  bool has_allocated(const HeapBlock& block) const { return block.number >= allocations_before_; }

  // Puts the device's copy of at least this part at the host's address.
  void bring_in(Mapping& mapping, Span part);
  void take_out(Mapping& mapping);

  int threads = 1;  // for the tally of work

 private:
  Operation operation_;
  Moment start_;
  const Scope* scope_;
  std::size_t depth_;
  std::uint64_t allocations_before_;
  std::int64_t steps_at_start_, span_at_start_;
  std::vector<Mapping*> exchanged_;
};

}  // namespace gpulab::emulator
