// Threads and streams that nothing puts in order.
#pragma once

#include "evidence/parts.hpp"

namespace gpulab::evidence {

// Two threads of one launch.
struct Race {
  Access later, earlier;
  Location location;
  bool may_be_meant = false;    // right code does this too, such as a peek before atomicMax
  bool is_on_one_flag = false;  // a volatile variable that threads of one block set and read
  // What lies between the two, and is often taken for a barrier.
  bool across_shuffle = false, across_fence = false;
  GPULAB_FIELDS(later, earlier, location, may_be_meant, is_on_one_flag, across_shuffle,
                across_fence)
};

// The later thread of a race has read the element, and now stores to it too.
struct LostUpdate {
  Frames frames;
  GPULAB_FIELDS(frames)
};

// The same, but it goes on with an atomic there, as one does after a look at a counter.
struct PeekBeforeAtomic {
  Frames frames;
  GPULAB_FIELDS(frames)
};

// Two threads store the same value to an element of global memory, and so do others elsewhere.
struct RepeatedStore {
  Access later, earlier;
  Location location;
  GPULAB_FIELDS(later, earlier, location)
};

struct DivergentBarrier {
  enum class Fate : std::uint8_t { returned, ended, at_other_barrier };

  Frames frames;
  std::uint32_t arrived = 0;
  ThreadId absent = {};
  Fate fate = Fate::returned;
  Frames other_barrier = {};
  bool whole_warps = false;  // no warp is divided between the barriers
  GPULAB_FIELDS(frames, arrived, absent, fate, other_barrier, whole_warps)
};

// Of a whole grid's barrier, or of one at which arriving and waiting are two steps.
struct BarrierMisuse {
  enum class Sort : std::uint8_t { launch_is_plain, block_never_comes, too_few_arrive };

  Sort sort = Sort::launch_is_plain;
  Frames frames = {};
  std::uint64_t block = 0;
  GPULAB_FIELDS(sort, frames, block)
};

// A thread reads shared memory that an asynchronous copy has yet to fill.
struct CopyUnderWay {
  Access access;
  Location location;
  Frames copy;
  GPULAB_FIELDS(access, location, copy)
};

struct CollectiveFault {
  enum class Sort : std::uint8_t { own_lane_left_out, lanes_never_come, idle_source_lane };

  Sort sort = Sort::own_lane_left_out;
  Frames frames = {};
  ThreadId thread = {};
  unsigned mask = 0;
  int source_lane = 0;
  GPULAB_FIELDS(sort, frames, thread, mask, source_lane)
};

// Two operations that no stream or event puts in sequence.
struct Unordered {
  Operation later, earlier;
  bool later_writes = false, earlier_writes = false;
  Location location = {};
  // Where an event that stood for the earlier one was recorded anew, before anything waited for it.
  std::optional<Frames> event_replaced = {};
  GPULAB_FIELDS(later, earlier, later_writes, earlier_writes, location, event_replaced)
};

struct NotWaited {
  std::optional<Access> host;  // none: the function returns
  Operation running;
  bool running_writes = true;
  Location location = {};
  GPULAB_FIELDS(host, running, running_writes, location)
};

}  // namespace gpulab::evidence
