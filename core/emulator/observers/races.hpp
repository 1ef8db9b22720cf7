// Finds two accesses to one element that nothing puts in order, and that are not both harmless.
//
// Each access is compared with the three that the element's shadow cell remembers, and then takes
// the place of one of them. docs/inside-the-emulator.md walks through an example.
#pragma once

#include "emulator/observers/happens_before.hpp"

namespace gpulab::emulator {

enum class Conflict : std::uint8_t {
  none,
  unless_same_value,  // two stores: threads that all set one flag do not race
  may_be_meant,
  race,
};

enum class Distance : std::uint8_t { same_warp, same_block, other_block, other_operation };

// What it means that nothing orders two accesses.
Conflict conflict_between(AccessKind earlier, AccessKind later, Distance distance);

class RaceDetector {
 public:
  RaceDetector(const VirtualMachine& machine, const HappensBefore& order, const Position& position)
      : machine_(machine), order_(order), position_(position) {}

  // Nearly every plain read or write ends here. If this is false it has done nothing, and the
  // access needs `check`.
  template <bool Writes>
  bool check_quickly(Cell& cell, Stamp stamp, bool shared) const {
    if (!order_.is_plainly_before(cell.write(), shared)) return false;
    const bool after_first = order_.is_plainly_before(cell.first_use(), shared);
    if constexpr (Writes) {
      if (!after_first || !order_.is_plainly_before(cell.second_use(), shared)) return false;
      cell.set_write(stamp);
    } else {
      if (cell.has_atomic_use()) return false;
      after_first ? cell.set_first_use(stamp) : cell.set_second_use(stamp);
    }
    return true;
  }

  void check(Region& region, const Touch& touch, Moment moment);

  // A hook comes before its store, so the value is known only later: this must be called before
  // the next store, and before another thread runs.
  void finish_store() {
    if (pending_) judge_pending_store();
  }
  bool has_pending_store() const { return pending_.has_value(); }

  // One that cannot be meant.
  bool has_found_race() const { return reported_.shared || reported_.global || reported_.flag; }

  // For the words of a report: what the running thread's warp has just passed.
  void note_shuffle(std::uint32_t warp) { last_shuffles_[warp] = machine_.history.now(); }
  void note_fence() { last_fence_ = machine_.history.now(); }

 private:
  struct Clash {
    Conflict conflict = Conflict::none;
    Stamp earlier = {};
  };
  struct PendingStore {
    const Region* region = nullptr;
    Touch touch = {};
    Stamp earlier = {};
    std::array<std::byte, 16> old_value = {};
  };

  Clash clash_with(Stamp earlier, AccessKind kind, bool shared) const;
  Clash worst_clash_in(const Cell& cell, AccessKind kind, bool shared) const;
  Distance distance_to(Stamp earlier) const;
  evidence::Access access_at(Stamp stamp) const;
  void judge_pending_store();
  void note_repeated_store(const PendingStore& store);
  bool is_one_flag(const Region& region, const Touch& touch, Stamp earlier);
  void report(const Region& region, const Touch& touch, const Clash& clash);

  const VirtualMachine& machine_;
  const HappensBefore& order_;
  const Position& position_;
  std::optional<PendingStore> pending_;
  std::optional<std::pair<Address, std::uint32_t>> racing_read_;  // where, and by which thread
  std::array<Moment, most_threads_in_a_block / lanes_in_a_warp> last_shuffles_{};
  Moment last_fence_ = 0;
  std::optional<Address> flag_;

  // One report of each sort is enough for a launch.
  struct Reported {
    bool shared = false, global = false, may_be_meant = false, flag = false, unordered = false,
         repeated = false;
  } reported_;
  std::optional<evidence::RepeatedStore> first_repeated_;
};

}  // namespace gpulab::emulator
