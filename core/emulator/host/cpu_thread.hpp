// A thread of the host's: the one that calls the lab's function, one of OpenMP's, or a std::thread.
#pragma once

#include <semaphore.h>

#include "emulator/host/route.hpp"

namespace gpulab::emulator {

class RunningRegion;

// Its place in a team of OpenMP's.
struct Seat {
  int number = 0, team_size = 1;
  Address stack_base = 0;  // its stack below this is its own
  std::size_t scopes_before = 0;
  bool has_asked_its_number = false;
  // It has taken a lock or an atomic, and so may have got a ticket that tells it from the others.
  bool has_synchronized = false;
  bool has_shared_work = false, has_made_tasks = false, has_made_a_team = false;
  // Teams of a league share no locks.
  std::uint64_t contention_group = 0;
};

// To the lab's outputs.
struct Stores {
  std::int64_t count = 0;
  Address lowest = UINTPTR_MAX, highest = 0;

  bool operator==(const Stores&) const = default;
};

struct Wait {
  std::function<bool()> is_over = {};
  evidence::Deadlock::Sort sort = evidence::Deadlock::Sort::other;
  Site site = 0;  // 0 where no line of the module's asks for it
};

struct CpuThread {
  CpuThread() { sem_init(&turn, 0, 0); }
  CpuThread(const CpuThread&) = delete;
  CpuThread& operator=(const CpuThread&) = delete;
  ~CpuThread() { sem_destroy(&turn); }

  // None if it works alone.
  std::optional<int> number_in_team() const {
    return seat && seat->team_size > 1 ? std::optional(seat->number) : std::nullopt;
  }

  sem_t turn;
  Wait wait = {};
  bool has_ended = false;
  std::uint32_t synchronizations = 0;

  Strand first_strand = {};
  Strand* strand = &first_strand;
  Seat* seat = nullptr;             // null outside a parallel region
  RunningRegion* region = nullptr;  // null unless it runs a device's code
  int deferred_tasks = 0;           // that it is in
  Scopes scopes;

  Span stack = {};
  Address lowest_footprint = UINTPTR_MAX;  // on that stack
  Routes routes;
  std::int64_t allowance = 0;  // accesses that are checked once the call's effort is spent
  std::int64_t accesses_checked = 0;
  Stores stores = {};
  // Relaxed atomics pass on what came before the last fence, and a later fence takes it up.
  Sync before_fence = {}, for_next_fence = {};

  std::int64_t steps_given = 0, steps_counted = 0;
  bool has_stored = false;  // outside its stack, since its last batch of steps
};

[[gnu::tls_model("initial-exec")]] inline constinit thread_local CpuThread* own_thread = nullptr;

// The first thread to ask becomes the main one. Any other that the emulator did not start ends the
// process.
CpuThread& adopt_thread();
inline CpuThread& this_thread() { return own_thread ? *own_thread : adopt_thread(); }

}  // namespace gpulab::emulator
