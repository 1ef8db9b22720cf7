#include "emulator/host/host.hpp"

#include "base/places.hpp"
#include "emulator/host/locks.hpp"
#include "emulator/host/steps.hpp"

namespace gpulab::emulator {

void WorkTally::add_region(Site directive, std::int64_t steps, int threads) {
  if (steps <= largest) return;
  largest = steps;
  total.largest_region = {directive};
  total.its_threads = threads;
}

int emulated_cores() {
  static const int cores = std::stoi(environment("OMP_NUM_THREADS").value_or("4"));
  return cores;
}

void begin_host_call(std::vector<Span> outputs) {
  // An access here costs several of a kernel's.
  constexpr std::int64_t cost_of_an_access = 10;
  constexpr std::int64_t most_heap_searches = 1'000'000;
  Host& all = host();
  CpuThread& self = this_thread();
  restart_host_steps();
  all.scheduler.set_backwards(runtime().budget.scrutiny.depth == Scrutiny::Depth::brief);
  all.timeline.settle();
  all.call_start = all.timeline.advance();
  all.shadow = std::make_unique<AddressShadow>();
  all.unmapped_shadow = std::make_unique<AddressShadow>();
  all.races = {};
  forget_free_locks();
  all.effort_left = runtime().budget.effort_left / cost_of_an_access;
  all.heap_searches_left = most_heap_searches;
  all.allowances_given.clear();
  all.outputs = std::move(outputs);
  count_steps(self);
  all.steps = self.strand->span = 0;
  all.on_host = all.on_devices = {};
  all.was_switched_off = false;
  all.lone_iteration = all.accesses_checked = 0;
  self.synchronizations = 0;
  forget_routes();
}

void end_host_call() {
  Host& all = host();
  all.races.finish_store();
  count_steps(this_thread());
  all.on_host.total.work = all.steps;
  all.on_host.total.span = this_thread().strand->span;
  if (!all.timeline.has_no_gap_since(all.call_start)) runtime().witness(evidence::Sampling());
  const LockUse busiest = busiest_lock();
  runtime().witness(evidence::Parallelism{
      .host = all.on_host.total,
      .device = all.on_devices.total,
      .was_switched_off = all.was_switched_off,
      .lone_iteration = all.lone_iteration,
      .busiest_lock = frames_at(busiest.site),
      .share_under_lock = static_cast<double>(busiest.accesses) /
                          static_cast<double>(std::max<std::int64_t>(all.accesses_checked, 1))});
}

void run_strand(Strand& strand) {
  CpuThread& self = this_thread();
  count_steps(self);
  host().races.finish_store();
  host().timeline.run(strand);
  self.strand = &strand;
}

void release(Sync& sync, const Strand* known_to_all) {
  count_steps(this_thread());
  host().timeline.release(sync, known_to_all);
}

// What was released comes first even if it is an earlier iteration of this thread's.
void acquire(const Sync& sync) {
  host().timeline.acquire(sync);
  const Scopes& scopes = this_thread().scopes;
  for (std::size_t s = 0; s < scopes.size(); ++s) {
    Moment& hole_begin = scopes[s].iterations.hole_begin;
    hole_begin = std::max(hole_begin, sync.last_release);
  }
}

void join(const Sync& sync) {
  CpuThread& self = this_thread();
  acquire(sync);
  count_steps(self);
  self.strand->span = std::max(self.strand->span, sync.span);
}

void give_allowance(CpuThread& thread, Site construct) {
  constexpr std::int64_t accesses = 10'000;
  constexpr int most_times = 16;
  if (host().effort_left > 0 || host().allowances_given[construct]++ >= most_times) return;
  thread.allowance = accesses;
  forget_routes();
}

void forget_stack_below(CpuThread& thread, Address frame) {
  if (thread.lowest_footprint >= frame) return;
  const Span dead = Span::between(std::exchange(thread.lowest_footprint, frame), frame);
  host().shadow->forget(dead);
  host().unmapped_shadow->forget(dead);
}

void check_for_redundant_work(const std::vector<Stores>& stores, Site directive, Moment start,
                              evidence::RedundantWork::Sort sort) {
  host().races.finish_store();
  const bool are_alike = stores.size() > 1 && stores[0].count > 0 &&
                         std::ranges::count(stores, stores[0]) == std::ssize(stores);
  if (!are_alike || !host().races.has_found_any_since(start) ||
      !host().timeline.has_no_gap_since(start))
    return;
  const Region& output = *runtime().regions.find(stores[0].lowest);
  if (2 * (stores[0].highest - stores[0].lowest + output.element_bytes) >= output.bytes)
    runtime().witness(
        evidence::RedundantWork{.sort = sort, .directive = {directive}, .output = output.name});
}

}  // namespace gpulab::emulator
