// OpenMP's `target` and `teams`, on the devices and the data clauses that OpenACC has too.
#include <alloca.h>

#include <cstring>

#include "emulator/host/constructs.hpp"
#include "emulator/offload/data_clauses.hpp"
#include "emulator/offload/region.hpp"
#include "emulator/openmp/own_copies.hpp"
#include "emulator/openmp/tasks.hpp"

namespace gpulab::emulator {
namespace {

// The low byte of a kind, from GCC's gomp-constants.h. The high one is the alignment's logarithm.
constexpr unsigned map_to = 1, map_from = 2, map_delete = 7, map_firstprivate = 12,
                   map_use_device_ptr = 14, map_always = 0x10, map_release = 0x17,
                   map_attach = 0x50, map_implicit = 0x60;
constexpr unsigned target_has_nowait = 1, target_exits_data = 2;
constexpr int device_by_default = -1;

struct MapList {
  std::size_t count = 0;
  void** addresses = nullptr;
  const std::size_t* sizes = nullptr;
  const unsigned short* kinds = nullptr;

  unsigned kind_at(std::size_t m) const { return kinds[m] & 0xffU; }
};

// None if it is the host.
std::optional<int> target_device(int number) {
  if (number == device_by_default) number = this_member().controls.default_device;
  return runtime().has_device(number) ? std::optional(number) : std::nullopt;
}

// GCC passes no names, but the rewriter has listed the same items just before.
void name_from_scope(DataClause& clause) {
  const Scopes& scopes = this_thread().scopes;
  if (scopes.size() == 0) return;
  for (const Item& item : scopes.top().items) {
    if (item.memory.start != clause.host.start) continue;
    clause.section.name = item.name;
    clause.is_scalar = item.is_scalar;
    if (item.dimensions == 0) continue;
    const Dimension& dimension = scopes.top().dimensions[item.first_dimension];
    clause.section.lower = dimension.lower;
    clause.section.length = dimension.length;
    clause.section.element_bytes = dimension.element_bytes;
    if (dimension.first == item.variable.start) clause.array = item.variable;
    return;
  }
}

DataClauses map_clauses(const MapList& list, const Placement& placement) {
  DataClauses clauses;
  for (std::size_t m = 0; m < list.count; ++m) {
    const bool is_implicit = (list.kind_at(m) & map_implicit) == map_implicit;
    const unsigned kind = list.kind_at(m) & (is_implicit ? ~map_implicit : ~0U);
    const bool moves_data = (kind & ~(map_always | map_to | map_from)) == 0 && kind != map_always;
    if (!moves_data && kind != map_delete && kind != map_release) continue;
    DataClause clause{.host = {address_of(list.addresses[m]), list.sizes[m]},
                      .section = {.length = static_cast<std::int64_t>(list.sizes[m]),
                                  .directive = {placement.site}},
                      .copies_in = moves_data && (kind & map_to) != 0,
                      .copies_out = moves_data && (kind & map_from) != 0,
                      .copies_always = moves_data && (kind & map_always) != 0,
                      .finalizes = kind == map_delete};
    name_from_scope(clause);
    if (!is_implicit || !offload_device(placement.device).overlapping(clause.host))
      clauses.push_back(clause);
  }
  return clauses;
}

DataClauses enter_maps(const MapList& list, Lifetime lifetime, const Placement& placement) {
  DataClauses clauses = map_clauses(list, placement);
  const Operation operation(placement, AgentSort::copy);
  enter_data(clauses, lifetime, placement);
  for (std::size_t m = 0; m < list.count; ++m) {
    const Address address = address_of(list.addresses[m]);
    if (list.kind_at(m) == map_attach) attach(address, placement.device);
    const Mapping* mapping =
        list.kind_at(m) == map_use_device_ptr ? mapping_on(placement.device, address) : nullptr;
    if (mapping) list.addresses[m] = bytes_at(mapping->on_device(address));
  }
  return clauses;
}

void leave_maps(const DataClauses& clauses, Lifetime lifetime, const Placement& placement) {
  const Operation operation(placement, AgentSort::copy);
  exit_data(clauses, lifetime, placement);
}

// A team of a league. They run one after another, and nothing orders them.
struct LeagueTeam {
  LeagueTeam(Strand& outer, Controls controls, Site site)
      : strand(outer.child(
            {.sort = AgentSort::team, .number = controls.team_number, .directive = site})) {
    run_strand(strand);
    initial.emplace(controls);
    give_allowance(this_thread(), site);
  }

  Strand strand;
  std::optional<InitialThread> initial;
};

class League {
 public:
  League(unsigned teams, unsigned thread_limit, Address frame, Site site)
      : outer_(*this_thread().strand),
        controls_(this_member().controls),
        frame_(frame),
        site_(site) {
    controls_.teams = teams > 0 ? static_cast<int>(teams) : 2;
    controls_.team_number = -1;
    if (thread_limit > 0) controls_.thread_limit = static_cast<int>(thread_limit);
    count_steps(this_thread());
    ++host().teams_and_threads;
    forget_routes();
  }

  bool begin_next_team() {
    if (team_) {
      team_->initial.reset();
      release(done_, &outer_);
      run_strand(outer_);
      team_.reset();
      forget_stack_below(this_thread(), frame_);
    }
    if (++controls_.team_number < controls_.teams) {
      team_.emplace(outer_, controls_, site_);
      return true;
    }
    join(done_);
    --host().teams_and_threads;
    return false;
  }

 private:
  Strand& outer_;
  Controls controls_;
  Address frame_;  // below it, each team has variables of its own at the same addresses
  Site site_;
  std::optional<LeagueTeam> team_;
  Sync done_;
};

thread_local std::unique_ptr<League> targets_league;
thread_local Address targets_frame = 0;
thread_local std::vector<std::pair<DataClauses, Placement>> target_data_regions;

[[gnu::noinline]] void call_target(void (*body)(void*), const MapList& list) {
  for (std::size_t m = 0; m < list.count; ++m) {
    if (list.kind_at(m) != map_firstprivate) continue;
    const std::size_t alignment = std::size_t{1} << (list.kinds[m] >> 8);
    void* own = bytes_at((address_of(alloca(list.sizes[m] + alignment)) + alignment - 1) /
                         alignment * alignment);
    list.addresses[m] = std::memcpy(own, list.addresses[m], list.sizes[m]);
  }
  targets_frame = address_of(__builtin_frame_address(0));
  const InitialThread initial({});
  body(static_cast<void*>(list.addresses));
}

// A member of a mapped object is the object's, though its name looks like a variable's.
void note_what_is_mapped(const MapList& list, std::optional<int> device) {
  for (std::size_t m = 0; m < list.count; ++m) {
    if (list.kind_at(m) == map_firstprivate) continue;
    const Span memory{address_of(list.addresses[m]), list.sizes[m]};
    const Mapping* holder = device ? mapping_on(*device, memory.start) : nullptr;
    note_is_shared(holder ? holder->host : memory);
  }
}

void run_target(void (*body)(void*), const MapList& list, std::optional<int> device, Site site) {
  note_what_is_mapped(list, device);
  if (!device) return call_target(body, list);
  const Placement placement{.device = *device, .site = site};
  const DataClauses clauses = enter_maps(list, Lifetime::dynamic, placement);
  {
    const RunningRegion region(placement);
    if (!runtime().suppresses_launches) call_target(body, list);
  }
  leave_maps(clauses, Lifetime::dynamic, placement);
}

TaskSetup target_task(unsigned flags, void** depend, Site site) {
  return {.site = site, .depend = depend, .is_deferred = (flags & target_has_nowait) != 0};
}

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

#pragma GCC visibility push(default)
extern "C" {

void GOMP_target_ext(int device, void (*body)(void*), size_t count, void** addresses,
                     const size_t* sizes, const unsigned short* kinds, unsigned flags,
                     void** depend) {
  const Site site = site_of(GPULAB_CALLER);
  run_task(target_task(flags, depend, site), [&] {
    run_target(body, {count, addresses, sizes, kinds}, target_device(device), site);
  });
}

void GOMP_target_data_ext(int number, size_t count, void** addresses, const size_t* sizes,
                          const unsigned short* kinds) {
  const std::optional<int> device = target_device(number);
  const Placement placement{.device = device.value_or(0), .site = site_of(GPULAB_CALLER)};
  target_data_regions.emplace_back(
      device ? enter_maps({count, addresses, sizes, kinds}, Lifetime::dynamic, placement)
             : DataClauses(),
      placement);
}

void GOMP_target_end_data() {
  const auto& [clauses, placement] = target_data_regions.back();
  leave_maps(clauses, Lifetime::dynamic, placement);
  target_data_regions.pop_back();
}

void GOMP_target_enter_exit_data(int number, size_t count, void** addresses, const size_t* sizes,
                                 const unsigned short* kinds, unsigned flags, void** depend) {
  const std::optional<int> device = target_device(number);
  if (!device) return;
  const Placement placement{.device = *device, .site = site_of(GPULAB_CALLER)};
  const MapList list{count, addresses, sizes, kinds};
  run_task(target_task(flags, depend, placement.site), [&] {
    if ((flags & target_exits_data) != 0)
      return leave_maps(map_clauses(list, placement), Lifetime::dynamic, placement);
    enter_maps(list, Lifetime::dynamic, placement);
  });
}

void GOMP_target_update_ext(int number, size_t count, void** addresses, const size_t* sizes,
                            const unsigned short* kinds, unsigned flags, void** depend) {
  const std::optional<int> device = target_device(number);
  if (!device) return;
  const Placement placement{.device = *device, .site = site_of(GPULAB_CALLER)};
  run_task(target_task(flags, depend, placement.site), [&] {
    const Operation operation(placement, AgentSort::copy);
    update_data(map_clauses({count, addresses, sizes, kinds}, placement), placement);
  });
}

// In a target region GCC runs the teams' code in a loop, for as long as this is true.
bool GOMP_teams4(unsigned least, unsigned most, unsigned thread_limit, bool is_first) {
  if (is_first)
    targets_league = std::make_unique<League>(std::max(least, most), thread_limit, targets_frame,
                                              site_of(GPULAB_CALLER));
  return targets_league->begin_next_team();
}

void GOMP_teams_reg(void (*body)(void*), void* data, unsigned teams, unsigned thread_limit) {
  League league(teams, thread_limit, address_of(__builtin_frame_address(0)),
                site_of(GPULAB_CALLER));
  while (league.begin_next_team()) body(data);
}

int omp_get_num_devices() { return device_count(); }
int omp_get_initial_device() { return device_count(); }
int omp_is_initial_device() { return this_thread().region == nullptr; }
int omp_get_device_num() {
  return this_thread().region ? this_thread().region->device() : device_count();
}
int omp_get_default_device() { return this_member().controls.default_device; }
void omp_set_default_device(int device) { this_member().controls.default_device = device; }

void* omp_target_alloc(size_t bytes, int device) {
  if (bytes == 0) return nullptr;
  return runtime().has_device(device)
             ? bytes_at(allocate_on_device(device, bytes, site_of(GPULAB_CALLER)))
             : std::malloc(bytes);
}
void omp_target_free(void* memory, int device) {
  if (!runtime().has_device(device)) return std::free(memory);
  if (memory) free_on_device(address_of(memory), __func__, site_of(GPULAB_CALLER));
}
int omp_target_is_present(const void* memory, int device) {
  return !runtime().has_device(device) || mapping_on(device, address_of(memory)) != nullptr;
}
int omp_target_memcpy(void* to, const void* from, size_t bytes, size_t to_offset,
                      size_t from_offset) {
  const Site site = site_of(GPULAB_CALLER);
  const Operation operation({.site = site}, AgentSort::copy);
  copy_bytes(address_of(to) + to_offset, address_of(from) + from_offset, bytes, __func__, site);
  return 0;
}
}
#pragma GCC visibility pop
