// A team of OpenMP's, and what each of its threads keeps.
#pragma once

#include "emulator/host/host.hpp"

namespace gpulab::emulator {

// As GCC has it: the values start, start + step and so on. They wrap round, so that one type serves
// signed and unsigned loops.
struct LoopRange {
  static LoopRange of(bool counts_up, std::uint64_t start, std::uint64_t end, std::uint64_t step,
                      bool is_empty);
  static LoopRange of_signed(long start, long end, long step);
  static LoopRange of_unsigned(bool counts_up, std::uint64_t start, std::uint64_t end,
                               std::uint64_t step);
  std::uint64_t value_at(std::uint64_t index) const {
    return index == count ? end : start + index * step;
  }

  std::uint64_t start = 0, end = 0, step = 1, count = 0;
};

// A thread's share of a loop, or of sections.
struct Share {
  LoopRange range = {};
  std::uint64_t chunk = 1;
  std::uint64_t next_chunk = 0;
  std::optional<std::uint64_t> running_chunk = {};
  bool is_ordered = false;
  std::uint64_t chunks_before = 0;  // in the team's earlier ordered loops
};

struct Team {
  int size = 1;
  Site site = 0;
  const Strand* encountering = nullptr;
  int arrived = 0, finished = 0;
  std::uint64_t barriers_passed = 0;
  // Tasks leave theirs in the first too, since a barrier waits for them.
  Sync arrivals = {}, passed = {};
  std::uint64_t ordered_chunks_done = 0;
  void* copyprivate = nullptr;
  // For each loop that asks for some, such as one with a scan.
  std::deque<std::vector<std::max_align_t>> loop_memory = {};
  // For each loop with `ordered(n)`: the iterations that have passed their `depend(source)`.
  std::deque<std::map<std::vector<std::uint64_t>, Sync>> posted_iterations = {};
};

struct Task {
  // Of the children's `depend` clauses on one address.
  struct Dependence {
    Sync writers = {}, readers = {};
  };

  Sync children = {};
  Sync* group = nullptr;  // the innermost taskgroup
  std::map<Address, Dependence> dependences = {};
  bool is_final = false;
  std::uintptr_t* reductions = nullptr;  // as GCC lays them out, the innermost first
};

// What a team's threads inherit from the one that makes it.
struct Controls {
  int threads = 0;  // 0 for the default
  int thread_limit = 0;
  int max_active_levels = 1;
  int team_number = 0, teams = 1;
  int default_device = 0;
  int schedule = 2, chunk = 1;  // for schedule(runtime): omp_sched_dynamic
};

struct Member : Seat {
  Team* team = nullptr;
  Member* outer = nullptr;
  int level = 0, active_level = 0;
  Controls controls = {};
  Task implicit_task = {};
  Task* task = &implicit_task;
  Share share = {};
  std::uint64_t dynamic_loops = 0, singles = 0, ordered_chunks = 0;
  std::size_t loops_with_memory = 0, doacross_loops = 0, doacross_depth = 0;
  Sync tasks_that_asked = {};  // for the thread's number
  bool task_has_asked = false;
};

// Outside a parallel region it is the only one of a team of its own.
Member& this_member();

// For as long as it lives the thread is such a one again, as at the start of a target region.
class InitialThread {
 public:
  explicit InitialThread(const Controls& controls);
  InitialThread(const InitialThread&) = delete;
  InitialThread& operator=(const InitialThread&) = delete;
  ~InitialThread();

 private:
  Team team_;
  Member member_;
  Member* outer_;
  Seat* outer_seat_;
};

// `first_share` is for a region that starts in a loop.
void run_team(void (*body)(void*), void* data, unsigned threads_asked_for, Site site,
              const std::function<void(Member&)>& first_share = {});
void team_barrier(Site site);
// Ends the scope of the thread's share of a loop, if it is in one.
void end_shared_loop();

}  // namespace gpulab::emulator
