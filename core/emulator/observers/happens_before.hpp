// Whether CUDA promises that an earlier access has happened before the running thread's.
//
// That the emulator ran it first means nothing. It is promised only if one of these lies between:
//   - nothing, but both are by the same thread;
//   - a barrier, for two threads of a block;
//   - __syncwarp, for the lanes that it names (a shuffle or a vote orders no memory);
//   - a fence and then an atomic or volatile write, which the running thread or its block has read;
//   - its warp's arrival at a split barrier, and then the end of a wait in the running one's warp;
//   - a barrier of the whole grid;
//   - the order of streams, for two operations.
// Checked blocks run one after another, so each of these comes down to comparing two moments.
#pragma once

#include <map>
#include <memory>

#include "emulator/observers/position.hpp"

namespace gpulab::emulator {

class HappensBefore {
 public:
  // `clock` is that of the launch's stream, with the launch queued.
  HappensBefore(const History& history, const Order& order, const VectorClock& clock,
                const Position& position);

  // A moment that is older than this must not be used for another access.
  Moment last_synchronization() const { return last_synchronization_; }
  Moment block_start() const { return block_start_; }

  void renew_moments() { last_synchronization_ = history_.now(); }

  void begin_block();
  // Blocks have run unchecked, and what they passed on through fences is not known.
  void skip_blocks() { has_gaps_ = true; }
  void pass_barrier();
  void sync_warp(std::uint32_t warp, unsigned lanes);
  void pass_grid_barrier();
  // These six are for the running thread.
  void arrive() { arrived_[warp_of(position_.thread)] = synchronize(); }
  void end_wait() { waited_[warp_of(position_.thread)] = synchronize(); }
  void fence();
  bool has_published() const { return block_published_ || fences_.contains(position_.thread); }
  void release(Address flag);
  void acquire(Address flag);

  // The usual cases, which take no search. False may still be ordered.
  bool is_plainly_before(Stamp earlier, bool in_shared_memory) const {
    if (earlier.moment >= block_start_)
      return earlier.moment < last_barrier_ || earlier.thread == position_.thread;
    return in_shared_memory ||
           earlier.moment < first_unfinished_;  // a block's shared memory is new
  }
  bool is_before(Stamp earlier, bool in_shared_memory) const;

  bool is_of_this_launch(Stamp stamp) const { return stamp.moment >= launch_start_; }
  bool is_of_this_block(Stamp stamp) const { return stamp.moment >= block_start_; }
  std::uint64_t block_of(Stamp stamp) const;

 private:
  struct Flag;
  // For each flag, how many of its releases have been seen.
  using Acquired = std::map<const Flag*, std::size_t>;
  // For each lane of a warp: its accesses before this moment.
  using LaneMoments = std::array<Moment, lanes_in_a_warp>;

  // What a fence has made ready to be passed on.
  struct Published {
    std::uint64_t block = 0;
    Moment of_block = 0;  // all of the block's accesses before this
    std::uint32_t warp = 0;
    LaneMoments of_lanes = {};
    Acquired acquired = {};
  };
  struct Release {
    std::size_t number = 0;
    std::shared_ptr<const Published> published;
  };
  // An address that is written after a fence.
  struct Flag {
    std::size_t releases = 0;
    std::map<std::uint64_t, std::vector<Release>> by_block = {};
    std::vector<Release> relays = {};  // those that pass on what came through other flags
  };
  struct BlockStart {
    Moment moment;
    std::uint64_t number;
  };

  Moment synchronize();
  Acquired acquired_by_thread() const;
  bool came_through_a_flag(Stamp earlier) const;

  const History& history_;
  const Order& order_;
  const VectorClock& clock_;
  const Position& position_;
  Moment launch_start_, first_unfinished_;
  std::array<Moment, most_threads_in_a_block / lanes_in_a_warp> arrived_{}, waited_{};  // by warp
  Moment grid_barrier_ = 0, block_start_ = 0, last_barrier_ = 0, last_synchronization_ = 0;
  std::vector<BlockStart> block_starts_;
  bool has_gaps_ = false;

  // Of the running block, by thread.
  std::vector<LaneMoments> warp_synced_;
  std::map<std::uint32_t, std::shared_ptr<const Published>> fences_;
  std::map<std::uint32_t, Acquired> acquired_;
  // Through its barriers.
  std::shared_ptr<const Published> block_published_;
  Acquired block_acquired_;
  bool fenced_since_barrier_ = false;

  std::map<Address, Flag> flags_;
};

}  // namespace gpulab::emulator
