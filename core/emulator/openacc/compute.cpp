#include "emulator/openacc/compute.hpp"

#include "base/text.hpp"
#include "emulator/host/constructs.hpp"
#include "emulator/offload/device_access.hpp"
#include "emulator/offload/losses.hpp"
#include "emulator/offload/region.hpp"
#include "emulator/openacc/directives.hpp"
#include "emulator/openacc/reductions.hpp"
#include "emulator/openacc/sections.hpp"

namespace gpulab::emulator {
namespace {

// The region that the thread is running. OpenACC's do not nest.
struct Gangs {
  std::optional<RunningRegion> region = {};  // none if it runs on the host
  std::int64_t count = 1, running = -1;
  Iterations* in_turn = nullptr;
  std::vector<Stores> stores = {};
  std::vector<const Item*> lost = {};
};

thread_local std::unique_ptr<Gangs> gangs;

bool is_mapped(const Item& item, int device) {
  return offload_device(device).overlapping(item.memory) != nullptr;
}

// What OpenACC does for an array or a struct that no clause names, and for a reduction's variable.
DataClauses implicit_clauses(const Scope& scope, const DataClauses& written, int device) {
  DataClauses clauses;
  for (const Item& item : scope.items) {
    const bool is_aggregate = item.clause >= gpulab_assigned && !item.is_scalar;
    const auto has_it = [&](const DataClause& clause) { return clause.host.overlaps(item.memory); };
    if ((!is_aggregate && item.clause != gpulab_reduction) ||
        std::ranges::any_of(written, has_it) || std::ranges::any_of(clauses, has_it) ||
        (is_aggregate && is_mapped(item, device)))
      continue;
    Item named = item;
    named.clause =
        is_aggregate && scope.settings.has(gpulab_default_present) ? gpulab_present : gpulab_copy;
    append(clauses, clauses_for(scope, named));
  }
  return clauses;
}

bool has_own_copy(const Item& item) {
  return item.is_privatized() && item.clause != gpulab_reduction;
}

// No hook sees the emulator's own accesses.
void bring_in(const Item& item, RunningRegion& region) {
  Mapping* mapping = mapping_on(region.device(), item.memory.start);
  if (mapping && mapping->host.covers(item.memory) && is_used_in(*mapping, region.scope()))
    region.bring_in(*mapping, item.memory);
}

void make_private(Scope& scope, Item& item, RunningRegion& region) {
  bring_in(item, region);
  set_aside(scope, item);
}

// A scalar that no data clause names is firstprivate, but in `kernels` it is copied.
void privatize_for_gangs(Scope& scope, RunningRegion& region) {
  for (Item& item : scope.items) {
    const Mapping* mapping = mapping_on(region.device(), item.memory.start);
    const bool is_left_to_gangs = item.clause == gpulab_assigned && item.is_scalar &&
                                  scope.construct != gpulab_kernels &&
                                  !(mapping && is_used_in(*mapping, &scope));
    if (is_left_to_gangs) item.clause = gpulab_firstprivate;
    if (has_own_copy(item)) make_private(scope, item, region);
  }
}

// With no loop to share, every gang does it all, and a reduction's result shows how many there are.
std::int64_t gangs_to_run(const Scope& scope) {
  constexpr std::int64_t most = 4096;
  const bool shares_a_loop = scope.settings.has(gpulab_gang);
  if (scope.construct != gpulab_parallel) return 1;
  const bool has_reduction = std::ranges::count(scope.items, gpulab_reduction, &Item::clause) > 0;
  return std::clamp<std::int64_t>(scope.settings.gangs.value_or(shares_a_loop ? 2 : 1), 1,
                                  has_reduction && !shares_a_loop ? most : 2);
}

void end_gang(CpuThread& thread, const Scope& scope) {
  host().races.finish_store();
  gangs->stores.push_back(std::exchange(thread.stores, {}));
  for (const Item& item : scope.items) {
    if (!has_own_copy(item)) continue;
    if (item.is_scalar && item.clause == gpulab_firstprivate && has_changed(scope, item))
      add_once(gangs->lost, &item);
    put_back(scope, item);
  }
}

void end_region(CpuThread& thread, Scope& scope) {
  const std::unique_ptr<Gangs> ended = std::move(gangs);
  if (!ended->region) return;
  end_iterations(thread, scope);
  scope.iterations = {};  // the copies that follow come after all the gangs
  if (!scope.settings.has(gpulab_gang))
    check_for_redundant_work(ended->stores, scope.site, ended->region->start(),
                             evidence::RedundantWork::Sort::gangs);
  ended->region.reset();
  for (const Item* item : ended->lost)
    note_lost_scalar(*item, scope.site, evidence::NotCopiedBack::Sort::in_gangs);
}

// Of those that the loop may use, the levels that have more than one of their kind.
int levels_with_several(const Scope& region, const Settings& loop) {
  const Settings& sizes = region.settings;
  return loop.flags &
         ((sizes.gangs != 1 ? gpulab_gang : 0) | (sizes.lanes != 1 ? gpulab_vector : 0) |
          (sizes.workers.value_or(loop.has(gpulab_vector) ? 1 : 2) != 1 ? gpulab_worker : 0));
}

void count_loop(const Scope& loop, int levels) {
  evidence::LoopTally& tally = runtime().ledger->loop_at(loop.site);
  tally.gang = (levels & gpulab_gang) != 0;
  tally.worker = (levels & gpulab_worker) != 0;
  tally.vector = (levels & gpulab_vector) != 0;
  tally.is_left_to_compiler = loop.settings.has(gpulab_auto);
  tally.iterations += static_cast<double>(loop.iterations.taken);
}

}  // namespace

void start_compute_region(CpuThread& thread, Scope& scope) {
  const bool is_offloaded = scope.settings.condition && !acc_settings().is_on_host;
  const Placement placement = is_offloaded ? wait_for_clauses(scope) : Placement();
  gangs = std::make_unique<Gangs>();
  if (is_offloaded) {
    DataClauses clauses = data_clauses_of(scope);
    append(clauses, implicit_clauses(scope, clauses, placement.device));
    hold_data(scope, std::move(clauses), placement);
    RunningRegion& region = gangs->region.emplace(placement);
    gangs->count = runtime().suppresses_launches ? 0 : gangs_to_run(scope);
    region.threads = static_cast<int>(gangs->count);
    privatize_for_gangs(scope, region);
    scope.iterations = {.may_race = true, .count_as_parallel = true};
    gangs->in_turn = &scope.iterations;
    begin_iterations(thread, scope);
  }
  scope.on_leaving = [&thread, &scope, release_data = std::move(scope.on_leaving),
                      hosts = std::exchange(thread.stores, {})] {
    end_region(thread, scope);
    thread.stores = hosts;
    if (release_data) release_data();
  };
}

bool begin_next_gang(CpuThread& thread, Scope& scope) {
  if (gangs->region && gangs->running >= 0) end_gang(thread, scope);
  if (++gangs->running == gangs->count) return false;
  if (!gangs->region) return true;
  begin_iteration(thread, scope);
  give_allowance(thread, scope.site);
  for (const Item& item : scope.items) {
    if (item.clause == gpulab_private) make_unset(item);
  }
  return true;
}

void start_acc_loop(CpuThread& thread, Scope& scope) {
  if (!gangs || !gangs->region) return;
  RunningRegion& region = *gangs->region;
  const Settings& settings = scope.settings;
  const int levels =
      settings.has(gpulab_independent) ? levels_with_several(*region.scope(), settings) : 0;
  scope.iterations = {
      .may_race = levels != 0,
      .only_between_gangs = levels == gpulab_gang && region.scope()->construct == gpulab_parallel,
      .count_as_parallel = levels != 0 || settings.has(gpulab_auto)};
  if (settings.has(gpulab_gang) && gangs->count > 1) {
    scope.iterations.stride = gangs->count;
    scope.iterations.until_own = gangs->running;
  }
  for (Item& item : scope.items) {
    if (has_own_copy(item)) make_private(scope, item, region);
    if (item.clause == gpulab_private) make_unset(item);
    if (item.clause != gpulab_reduction || !scope.iterations.may_race || !can_be_folded(item))
      continue;
    bring_in(item, region);
    begin_reduction(scope, item);
  }
  remember_scalars(scope);
  begin_iterations(thread, scope);
  scope.on_leaving = [&thread, &scope, levels] {
    end_iterations(thread, scope);
    if (runtime().ledger) count_loop(scope, levels);
    // Any gang could have had these iterations, so what follows does not come after them.
    if (scope.iterations.stride > 1 && !scope.settings.has(gpulab_fixed_schedule))
      gangs->in_turn->hole_end = host().timeline.advance();
    end_reductions(scope);
    for (const Item& item : scope.items) {
      if (item.clause == gpulab_private) put_back(scope, item);
    }
  };
}

// A large one is unset only once, since that would cost more than the iteration.
void unset_private_copies(const Scope& loop) {
  constexpr std::size_t most_bytes = 256;
  for (const Item& item : loop.items) {
    if (item.clause == gpulab_private && item.memory.bytes <= most_bytes) make_unset(item);
  }
}

}  // namespace gpulab::emulator
