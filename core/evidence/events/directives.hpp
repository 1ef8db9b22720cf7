// What the host's threads, OpenMP and OpenACC do.
#pragma once

#include "evidence/parts.hpp"

namespace gpulab::evidence {

// Whatever runs code or moves data beside others.
struct Agent {
  enum class Sort : std::uint8_t { host, thread, task, team, region, copy };

  Sort sort = Sort::host;
  int number = 0;         // of a thread or a team
  Frames directive = {};  // that made it
  std::optional<int> queue = {};
  Frames loop = {};  // that OpenMP's threads share, if it is in one
  bool loop_has_nowait = false;
  GPULAB_FIELDS(sort, number, directive, queue, loop, loop_has_nowait)

  bool is_on_device() const { return sort == Sort::region || sort == Sort::copy; }
};

struct Act {
  Frames frames;
  bool writes = false, is_atomic = false, is_copy = false;
  Agent agent = {};
  GPULAB_FIELDS(frames, writes, is_atomic, is_copy, agent)
};

// A place in memory, as far as the source has a name for it.
struct Datum {
  std::string name = {};
  bool is_whole = false;                   // it is that variable, and no element of it
  std::optional<std::int64_t> index = {};  // of the element
  Frames allocated = {};
  GPULAB_FIELDS(name, is_whole, index, allocated)
};

// name[lower:length] in a data clause, or in a call that stands for one.
struct Section {
  std::string name = {};
  std::int64_t lower = 0, length = 0;
  std::size_t element_bytes = 0;  // if 0, it is a whole variable, or the length is in bytes
  Frames directive = {};
  GPULAB_FIELDS(name, lower, length, element_bytes, directive)
};

// Two accesses that nothing puts in order.
struct DataRace {
  enum class Between : std::uint8_t { agents, iterations, simd_lanes, gangs };

  Act earlier, later;
  Datum datum;
  Between between = Between::agents;
  Frames construct = {};  // the loop or the region, unless it is between agents
  int collapsed_loops = 1;
  bool stores_same_value = false;
  bool is_read_by_each = false;  // the earlier one has read it since, as with a temporary
  bool frees = false;            // the later one gives the memory up
  GPULAB_FIELDS(earlier, later, datum, between, construct, collapsed_loops, stores_same_value,
                is_read_by_each, frees)
};

// The function returns, and nothing has waited for a copy into an output.
struct CopyStillQueued {
  Agent copy;
  std::string name;
  GPULAB_FIELDS(copy, name)
};

// A read of a private copy, or of the device's copy, that nothing has written.
struct UnsetCopy {
  Act read;
  Datum datum;
  Frames directive;
  bool is_private = false;
  bool host_has_value = false;
  GPULAB_FIELDS(read, datum, directive, is_private, host_has_value)
};

// One side uses its copy of an element after the other side has changed its own.
struct StaleCopy {
  Act use;  // a read, or a copy back that overwrites the host's newer value
  Frames other_write;
  Datum datum;
  Section mapped;
  bool device_is_stale = false;
  Frames found_present = {};  // a clause that would have copied it, had it not been there
  Frames entered_again = {};
  GPULAB_FIELDS(use, other_write, datum, mapped, device_is_stale, found_present, entered_again)
};

// A value that the device computed has not reached the host, and never will.
struct NotCopiedBack {
  enum class Sort : std::uint8_t {
    removed,
    still_present,
    // A scalar that was firstprivate there.
    in_gangs,
    in_target,
    in_task,
    // The device has not set it, and its copy has replaced the host's.
    never_set
  };

  Sort sort = Sort::removed;
  Datum datum = {};
  Section mapped = {};
  Frames write = {}, removed = {};
  std::optional<Frames> host_read = {};          // none: it is an output of the function's
  Frames entered_again = {}, copy_skipped = {};  // since the count did not reach 0
  std::optional<Section> last_update = {};
  GPULAB_FIELDS(sort, datum, mapped, write, removed, host_read, entered_again, copy_skipped,
                last_update)
};

struct OutsideSection {
  Act access;
  Datum datum;
  Section mapped;
  bool is_inside_array = false;
  GPULAB_FIELDS(access, datum, mapped, is_inside_array)
};

// A region touches memory that no clause has put on its device.
struct AbsentData {
  Act access;
  Datum datum;
  int device = 0;
  std::optional<int> present_on = {};
  Frames region = {};
  bool is_implied = false;  // the region goes on, as if the compiler had added the clause
  GPULAB_FIELDS(access, datum, device, present_on, region, is_implied)
};

// A clause that cannot be carried out.
struct BadClause {
  enum class Sort : std::uint8_t {
    not_present,
    partly_present,
    beyond_array,
    negative_length,
    host_pointer
  };

  Sort sort = Sort::not_present;
  Section section = {};
  std::optional<Section> present = {};
  std::int64_t array_length = 0;
  int device = 0;
  std::optional<int> present_on = {};
  GPULAB_FIELDS(sort, section, present, array_length, device, present_on)
};

// Host memory was freed while it was present, and the same directive now enters data again.
struct FreedWhilePresent {
  Section mapped;
  Frames freed;
  GPULAB_FIELDS(mapped, freed)
};

struct NoSuchDevice {
  Frames frames;
  int number = 0, devices = 0;
  GPULAB_FIELDS(frames, number, devices)
};

// Every thread waits, and for something that none of them will do.
struct Deadlock {
  enum class Sort : std::uint8_t { barrier, lock, other };

  Sort sort = Sort::other;
  Frames frames = {};
  GPULAB_FIELDS(sort, frames)
};

// All the threads or gangs of a region make the same stores, all over an output.
struct RedundantWork {
  enum class Sort : std::uint8_t { threads, gangs, tasks_of_each_thread, team_of_each_thread };

  Sort sort = Sort::threads;
  Frames directive = {};
  std::string output = {};
  GPULAB_FIELDS(sort, directive, output)
};

// omp_get_num_threads, outside any parallel region.
struct TeamSizeAskedOutside {
  Frames frames;
  GPULAB_FIELDS(frames)
};

struct ComputeRegion {
  Frames frames;
  int device = 0;
  GPULAB_FIELDS(frames, device)
};

// All the steps of a call, and the most that must come one after another.
struct WorkAndSpan {
  std::int64_t work = 0, span = 0;
  Frames largest_region = {};
  int its_threads = 0;
  GPULAB_FIELDS(work, span, largest_region, its_threads)
};

struct Parallelism {
  WorkAndSpan host, device;
  bool was_switched_off = false;  // by an `if` clause, which a larger case may satisfy
  // The most steps that a thread has taken for its only iteration of a shared loop.
  std::int64_t lone_iteration = 0;
  // The lock, critical section or `ordered` that was held for most of the checked accesses.
  Frames busiest_lock = {};
  double share_under_lock = 0;
  GPULAB_FIELDS(host, device, was_switched_off, lone_iteration, busiest_lock, share_under_lock)
};

}  // namespace gpulab::evidence
