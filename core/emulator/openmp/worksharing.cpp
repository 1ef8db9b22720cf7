// Loops, sections and `single`. GCC divides a static loop by itself. All else is dealt to the
// threads in turn, which is one of the ways that OpenMP allows, and the one that parts neighbours.
#include "emulator/openmp/worksharing.hpp"

#include <cstdarg>

#include "emulator/host/constructs.hpp"
#include "emulator/host/locks.hpp"

namespace gpulab::emulator {
namespace {

enum class Schedule : std::uint8_t { fixed, dynamic, runtime };

void begin_share(Member& member, LoopRange range, Schedule schedule, std::uint64_t chunk,
                 bool is_ordered) {
  constexpr int omp_sched_static = 1;
  const auto threads = static_cast<std::uint64_t>(member.team_size);
  if (schedule == Schedule::runtime) {
    schedule = member.controls.schedule == omp_sched_static ? Schedule::fixed : Schedule::dynamic;
    chunk = static_cast<std::uint64_t>(std::max(member.controls.chunk, 0));
  }
  if (chunk == 0 && schedule == Schedule::fixed) chunk = (range.count + threads - 1) / threads;
  chunk = std::max<std::uint64_t>(chunk, 1);
  // Nothing says that two dynamic loops give a thread the same chunks, so here they do not.
  const std::uint64_t turn = schedule == Schedule::dynamic ? ++member.dynamic_loops : 0;
  member.has_shared_work = true;
  member.share = {.range = range,
                  .chunk = chunk,
                  .next_chunk = (static_cast<std::uint64_t>(member.number) + turn) % threads,
                  .is_ordered = is_ordered,
                  .chunks_before = member.ordered_chunks};
  if (is_ordered) member.ordered_chunks += (range.count + chunk - 1) / chunk;
}

void wait_for_earlier_chunks(const Member& member, Site site) {
  const std::uint64_t own = member.share.chunks_before + member.share.running_chunk.value_or(0);
  const Team& team = *member.team;
  host().scheduler.wait({.is_over = [&] { return team.ordered_chunks_done >= own; }, .site = site});
}

template <class Index>
bool next_chunk(Index* first, Index* last, const void* return_address) {
  Member& member = this_member();
  Share& share = member.share;
  if (share.is_ordered && share.running_chunk) {
    wait_for_earlier_chunks(member, site_of(return_address));
    ++member.team->ordered_chunks_done;
  }
  share.running_chunk.reset();
  const std::uint64_t begin = share.next_chunk * share.chunk;
  if (begin >= share.range.count) return false;
  share.running_chunk = share.next_chunk;
  share.next_chunk += static_cast<std::uint64_t>(member.team_size);
  *first = static_cast<Index>(share.range.value_at(begin));
  *last = static_cast<Index>(
      share.range.value_at(begin + std::min(share.chunk, share.range.count - begin)));
  return true;
}

template <class Index>
bool first_chunk(LoopRange range, Schedule schedule, Index chunk, bool is_ordered, Index* first,
                 Index* last, const void* return_address) {
  begin_share(this_member(), range, schedule, static_cast<std::uint64_t>(chunk), is_ordered);
  return next_chunk(first, last, return_address);
}

void run_team_in_loop(void (*body)(void*), void* data, unsigned threads, LoopRange range,
                      Schedule schedule, long chunk, const void* return_address) {
  run_team(body, data, threads, site_of(return_address), [&](Member& member) {
    begin_share(member, range, schedule, static_cast<std::uint64_t>(chunk), false);
  });
}

// The form that GCC uses where the team needs memory for the loop. With no `first`, it divides the
// loop itself.
template <class Index>
bool start_loop_with_memory(LoopRange range, long kind, Index chunk, Index* first, Index* last,
                            const void* reductions, void** memory, const void* return_address) {
  constexpr long runtime_kind = 0, static_kind = 1, kind_bits = 7;
  if (reductions)
    end_process(evidence::Unsupported{.name = "OpenMP's `task` modifier in a reduction"});
  Member& member = this_member();
  if (memory) {
    auto& all = member.team->loop_memory;
    if (member.loops_with_memory == all.size())
      all.emplace_back(address_of(*memory) / sizeof(std::max_align_t) + 1);
    *memory = all[member.loops_with_memory++].data();
  }
  member.has_shared_work = true;
  const Schedule if_chosen =
      (kind & kind_bits) == static_kind ? Schedule::fixed : Schedule::dynamic;
  return !first ||
         first_chunk(range, (kind & kind_bits) == runtime_kind ? Schedule::runtime : if_chosen,
                     chunk, false, first, last, return_address);
}

// Its iterations are counted from 0 in each of the nested loops, and only the outermost is shared.
template <class Index>
bool start_doacross(unsigned depth, const Index* counts, Schedule schedule, Index chunk,
                    Index* first, Index* last, const void* return_address) {
  Member& member = this_member();
  member.doacross_depth = depth;
  if (member.doacross_loops++ == member.team->posted_iterations.size())
    member.team->posted_iterations.emplace_back();
  const LoopRange range = LoopRange::of_unsigned(true, 0, static_cast<std::uint64_t>(counts[0]), 1);
  return first_chunk(range, schedule, chunk, false, first, last, return_address);
}

void post_iteration(const std::uint64_t* indices) {
  const Member& member = this_member();
  release(member.team->posted_iterations[member.doacross_loops - 1]
                                        [{indices, indices + member.doacross_depth}],
          member.team->encountering);
}

void wait_for_iteration(std::uint64_t outermost, std::va_list others, Site site) {
  const Member& member = this_member();
  std::vector<std::uint64_t> indices = {outermost};
  while (indices.size() < member.doacross_depth) indices.push_back(va_arg(others, std::uint64_t));
  const auto& posted = member.team->posted_iterations[member.doacross_loops - 1];
  host().scheduler.wait({.is_over = [&] { return posted.contains(indices); }, .site = site});
  acquire(posted.at(indices));
}

LoopRange sections_range(unsigned count) { return LoopRange::of_signed(1, long{count} + 1, 1); }

unsigned next_section(const void* return_address) {
  long section = 0, end = 0;
  return next_chunk(&section, &end, return_address) ? static_cast<unsigned>(section) : 0;
}

// The thread that runs last, so that the others have gone past it, and then each in turn.
bool takes_single(Member& member) {
  member.has_shared_work = true;
  const auto turn =
      static_cast<int>(member.singles++ % static_cast<std::uint64_t>(member.team_size));
  return member.number == (host().scheduler.is_backwards() ? turn : member.team_size - 1 - turn);
}

// Two iterations that one thread has got could as well have gone to two, unless the code can tell
// its threads apart and so may have given each some memory of its own.
bool could_be_any_thread(const Member& member) {
  return member.team_size > 1 && !member.has_asked_its_number && !member.has_synchronized &&
         !runtime().image.has_thread_variables();
}

}  // namespace

LoopRange LoopRange::of(bool counts_up, std::uint64_t start, std::uint64_t end, std::uint64_t step,
                        bool is_empty) {
  const std::uint64_t distance = counts_up ? end - start : start - end,
                      stride = counts_up ? step : 0 - step;
  return {.start = start,
          .end = end,
          .step = step,
          .count = is_empty ? 0 : (distance - 1) / stride + 1};
}

LoopRange LoopRange::of_signed(long start, long end, long step) {
  return of(step > 0, static_cast<std::uint64_t>(start), static_cast<std::uint64_t>(end),
            static_cast<std::uint64_t>(step), step > 0 ? start >= end : start <= end);
}

LoopRange LoopRange::of_unsigned(bool counts_up, std::uint64_t start, std::uint64_t end,
                                 std::uint64_t step) {
  return of(counts_up, start, end, step, counts_up ? start >= end : start <= end);
}

bool begin_omp_iteration(CpuThread& thread, int loop, Site site) {
  const std::size_t before = thread.seat ? thread.seat->scopes_before : 0;
  if (thread.scopes.size() > before && thread.scopes.top().construct == gpulab_omp_for &&
      thread.scopes.top().loop_number == loop) {
    thread.scopes.top().iterations.are_several = true;
    begin_iteration(thread, thread.scopes.top());
    return false;
  }
  end_shared_loop();
  enter_scope(thread, gpulab_omp_for, site, this_member().stack_base).loop_number = loop;
  return true;
}

void start_shared_loop(CpuThread& thread, Scope& scope) {
  Member& member = this_member();
  member.has_shared_work = true;
  scope.iterations.may_race =
      could_be_any_thread(member) && !scope.settings.has(gpulab_fixed_schedule);
  begin_iterations(thread, scope);
  give_allowance(thread, scope.site);
  if (member.team_size == 1) return;
  const Actor outside = thread.strand->actor;
  Actor inside = outside;
  inside.loop = scope.site;
  inside.loop_has_nowait = scope.settings.has(gpulab_nowait);
  host().timeline.rename_running(inside);
  scope.on_leaving = [&thread, &scope, outside] {
    host().timeline.rename_running(outside);
    count_steps(thread);
    if (!scope.iterations.are_several)
      host().lone_iteration =
          std::max(host().lone_iteration, thread.strand->span - scope.iterations.span_at_start);
  };
}

}  // namespace gpulab::emulator

using namespace gpulab::emulator;
using Unsigned = unsigned long long;

#define GPULAB_NEXT_CHUNK(name)                                       \
  bool GOMP_loop_##name##_next(long* first, long* last) {             \
    return next_chunk(first, last, GPULAB_CALLER);                    \
  }                                                                   \
  bool GOMP_loop_ull_##name##_next(Unsigned* first, Unsigned* last) { \
    return next_chunk(first, last, GPULAB_CALLER);                    \
  }

#define GPULAB_LOOP(name, schedule, is_ordered)                                                 \
  GPULAB_NEXT_CHUNK(name)                                                                       \
  bool GOMP_loop_##name##_start(long start, long end, long step, long chunk, long* first,       \
                                long* last) {                                                   \
    return first_chunk(LoopRange::of_signed(start, end, step), Schedule::schedule, chunk,       \
                       is_ordered, first, last, GPULAB_CALLER);                                 \
  }                                                                                             \
  bool GOMP_loop_ull_##name##_start(bool up, Unsigned start, Unsigned end, Unsigned step,       \
                                    Unsigned chunk, Unsigned* first, Unsigned* last) {          \
    return first_chunk(LoopRange::of_unsigned(up, start, end, step), Schedule::schedule, chunk, \
                       is_ordered, first, last, GPULAB_CALLER);                                 \
  }                                                                                             \
  void GOMP_parallel_loop_##name(void (*body)(void*), void* data, unsigned threads, long start, \
                                 long end, long step, long chunk) {                             \
    run_team_in_loop(body, data, threads, LoopRange::of_signed(start, end, step),               \
                     Schedule::schedule, chunk, GPULAB_CALLER);                                 \
  }

#define GPULAB_RUNTIME_LOOP(name, is_ordered)                                                     \
  GPULAB_NEXT_CHUNK(name)                                                                         \
  bool GOMP_loop_##name##_start(long start, long end, long step, long* first, long* last) {       \
    return first_chunk(LoopRange::of_signed(start, end, step), Schedule::runtime, 0L, is_ordered, \
                       first, last, GPULAB_CALLER);                                               \
  }                                                                                               \
  bool GOMP_loop_ull_##name##_start(bool up, Unsigned start, Unsigned end, Unsigned step,         \
                                    Unsigned* first, Unsigned* last) {                            \
    return first_chunk(LoopRange::of_unsigned(up, start, end, step), Schedule::runtime, 0ULL,     \
                       is_ordered, first, last, GPULAB_CALLER);                                   \
  }                                                                                               \
  void GOMP_parallel_loop_##name(void (*body)(void*), void* data, unsigned threads, long start,   \
                                 long end, long step) {                                           \
    run_team_in_loop(body, data, threads, LoopRange::of_signed(start, end, step),                 \
                     Schedule::runtime, 0, GPULAB_CALLER);                                        \
  }

#define GPULAB_DOACROSS_LOOP(name, schedule)                                                     \
  bool GOMP_loop_doacross_##name##_start(unsigned depth, long* counts, long chunk, long* first,  \
                                         long* last) {                                           \
    return start_doacross(depth, counts, Schedule::schedule, chunk, first, last, GPULAB_CALLER); \
  }                                                                                              \
  bool GOMP_loop_ull_doacross_##name##_start(unsigned depth, Unsigned* counts, Unsigned chunk,   \
                                             Unsigned* first, Unsigned* last) {                  \
    return start_doacross(depth, counts, Schedule::schedule, chunk, first, last, GPULAB_CALLER); \
  }

#pragma GCC visibility push(default)
extern "C" {

GPULAB_LOOP(static, fixed, false)
GPULAB_LOOP(dynamic, dynamic, false)
GPULAB_LOOP(guided, dynamic, false)
GPULAB_LOOP(nonmonotonic_dynamic, dynamic, false)
GPULAB_LOOP(nonmonotonic_guided, dynamic, false)
GPULAB_LOOP(ordered_static, fixed, true)
GPULAB_LOOP(ordered_dynamic, dynamic, true)
GPULAB_LOOP(ordered_guided, dynamic, true)
GPULAB_RUNTIME_LOOP(runtime, false)
GPULAB_RUNTIME_LOOP(nonmonotonic_runtime, false)
GPULAB_RUNTIME_LOOP(maybe_nonmonotonic_runtime, false)
GPULAB_RUNTIME_LOOP(ordered_runtime, true)

GPULAB_DOACROSS_LOOP(static, fixed)
GPULAB_DOACROSS_LOOP(dynamic, dynamic)
GPULAB_DOACROSS_LOOP(guided, dynamic)

bool GOMP_loop_start(long start, long end, long step, long kind, long chunk, long* first,
                     long* last, void* reductions, void** memory) {
  return start_loop_with_memory(LoopRange::of_signed(start, end, step), kind, chunk, first, last,
                                reductions, memory, GPULAB_CALLER);
}
bool GOMP_loop_ull_start(bool up, Unsigned start, Unsigned end, Unsigned step, long kind,
                         Unsigned chunk, Unsigned* first, Unsigned* last, void* reductions,
                         void** memory) {
  return start_loop_with_memory(LoopRange::of_unsigned(up, start, end, step), kind, chunk, first,
                                last, reductions, memory, GPULAB_CALLER);
}

void GOMP_doacross_post(std::uint64_t* indices) { post_iteration(indices); }
void GOMP_doacross_wait(std::uint64_t outermost, ...) {
  std::va_list others;
  va_start(others, outermost);
  wait_for_iteration(outermost, others, site_of(GPULAB_CALLER));
  va_end(others);
}
void GOMP_doacross_ull_post(std::uint64_t*) __attribute__((alias("GOMP_doacross_post")));
void GOMP_doacross_ull_wait(std::uint64_t, ...) __attribute__((alias("GOMP_doacross_wait")));

void GOMP_loop_end() { team_barrier(site_of(GPULAB_CALLER)); }
void GOMP_loop_end_nowait() {}
bool GOMP_loop_end_cancel() {
  team_barrier(site_of(GPULAB_CALLER));
  return false;
}

void GOMP_ordered_start() {
  wait_for_earlier_chunks(this_member(), site_of(GPULAB_CALLER));
  take_lock({.address = address_of(this_member().team)}, Nesting::refused, site_of(GPULAB_CALLER));
}
void GOMP_ordered_end() { give_up_lock({.address = address_of(this_member().team)}); }

void GOMP_parallel_sections(void (*body)(void*), void* data, unsigned threads, unsigned count) {
  run_team_in_loop(body, data, threads, sections_range(count), Schedule::dynamic, 1, GPULAB_CALLER);
}
unsigned GOMP_sections_start(unsigned count) {
  begin_share(this_member(), sections_range(count), Schedule::dynamic, 1, false);
  return next_section(GPULAB_CALLER);
}
unsigned GOMP_sections_next() { return next_section(GPULAB_CALLER); }
void GOMP_sections_end() { team_barrier(site_of(GPULAB_CALLER)); }
void GOMP_sections_end_nowait() {}
bool GOMP_sections_end_cancel() { return GOMP_loop_end_cancel(); }

bool GOMP_single_start() { return takes_single(this_member()); }

// For copyprivate. It is null for the thread that is to do the work.
void* GOMP_single_copy_start() {
  if (takes_single(this_member())) return nullptr;
  team_barrier(site_of(GPULAB_CALLER));
  return this_member().team->copyprivate;
}
void GOMP_single_copy_end(void* data) {
  this_member().team->copyprivate = data;
  team_barrier(site_of(GPULAB_CALLER));
}
}
#pragma GCC visibility pop
