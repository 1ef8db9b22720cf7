#include "emulator/host/data_races.hpp"

#include <cstring>

#include "emulator/host/host.hpp"
#include "emulator/host/names.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t most_races_told = 6;

// The outermost loop that shares the memory, and in an earlier iteration of which the moment lies.
const Scope* loop_with_hole_at(Moment moment, const CpuThread& thread, const Route& route) {
  bool is_shared_by_gangs = false;
  for (std::size_t s = route.first_scope; s < thread.scopes.size(); ++s) {
    const Scope& scope = thread.scopes[s];
    is_shared_by_gangs |= scope.is_compute();
    if (scope.iterations.is_in_hole(moment) &&
        (is_shared_by_gangs || !scope.iterations.only_between_gangs))
      return &scope;
  }
  return nullptr;
}

bool is_in_order(Moment moment, const CpuThread& thread, const Route& route) {
  return host().timeline.comes_before_running(moment) && !loop_with_hole_at(moment, thread, route);
}

// Compilers give each lane its own copy of a scalar from outside the loop, unless it is mapped. So
// much right code has such a temporary.
const Item* unshared_scalar(const Scope& loop, const Route& route, Address address) {
  const Item* item = loop.item_at(address);
  return item && item->clause == gpulab_assigned && item->saved_at && !route.mapping ? item
                                                                                     : nullptr;
}

evidence::DataRace::Between between_parts_of(const Scope& scope) {
  using enum evidence::DataRace::Between;
  if (scope.is_compute()) return gangs;
  return scope.construct == gpulab_omp_simd ? simd_lanes : iterations;
}

}  // namespace

evidence::Act Use::act() const {
  return {.frames = frames(),
          .writes = writes,
          .is_atomic = is_atomic,
          .is_copy = is_copy,
          .agent = host().timeline.running().actor.agent()};
}

std::optional<DataRaces::Clash> DataRaces::clash_with(Footprint earlier, const CpuThread& thread,
                                                      const Route& route, const Use& use) {
  const bool conflicts = (earlier.writes || use.writes) && !(earlier.is_atomic && use.is_atomic);
  if (!conflicts || earlier.moment < route.born) return std::nullopt;
  if (!host().timeline.comes_before_running(earlier.moment)) return Clash{.earlier = earlier};
  const Scope* loop = loop_with_hole_at(earlier.moment, thread, route);
  if (!loop) return std::nullopt;
  const Item* scalar = unshared_scalar(*loop, route, use.memory.start);
  if (!scalar) return Clash{.earlier = earlier, .loop = loop};
  // A lane that reads it before writing it would see the value from before the loop.
  const bool is_carried = !use.writes && host().timeline.has_no_gap_since(earlier.moment) &&
                          std::memcmp(bytes_at(scalar->memory.start),
                                      &loop->saved[*scalar->saved_at], scalar->memory.bytes) != 0;
  if (!is_carried) return std::nullopt;
  return Clash{.earlier = earlier, .loop = loop};
}

// The write says most, if it is among those that clash.
std::optional<DataRaces::Clash> DataRaces::clash_in(const Footprints& cell, Moment now,
                                                    const CpuThread& thread, const Route& route,
                                                    const Use& use) {
  std::optional<Clash> found;
  bool has_read = false;
  for (const Footprint earlier : {cell.second_use, cell.first_use, cell.write}) {
    if (earlier.moment == 0 || earlier.moment == now) continue;
    const std::optional<Clash> clash = clash_with(earlier, thread, route, use);
    if (!clash) continue;
    found = clash;
    has_read |= !earlier.writes;
  }
  if (found) found->has_read = has_read;
  return found;
}

std::int64_t DataRaces::check(const CpuThread& thread, const Route& route, const Use& use) {
  if (use.writes) finish_store();
  const Footprint own{.moment = host().timeline.stamp(),
                      .site = use.site,
                      .writes = use.writes,
                      .is_atomic = use.is_atomic,
                      .is_copy = use.is_copy};
  std::optional<Clash> found;
  std::int64_t cells = 0;
  const Moment oldest_of_concern = std::max({host().timeline.long_past(), route.born, Moment{1}});
  route.shadow->each({use.memory.start + route.shift, use.memory.bytes}, [&](Footprints& cell,
                                                                             Address at) {
    ++cells;
    const auto is_recent = [&](Footprint other) {
      return other.moment >= oldest_of_concern && other.moment != own.moment;
    };
    const auto may_clash = [&](Footprint other) {
      return is_recent(other) && (use.writes || other.writes);
    };
    const bool needs_a_look =
        may_clash(cell.write) || may_clash(cell.first_use) || may_clash(cell.second_use);
    if (needs_a_look && !found) {
      found = clash_in(cell, own.moment, thread, route, use);
      if (found) found->address = at - route.shift;
    }
    if (use.writes && !use.is_atomic) {
      cell = {.write = own};
    } else if (!is_recent(cell.first_use) || is_in_order(cell.first_use.moment, thread, route)) {
      cell.first_use = own;
    } else {
      cell.second_use = own;
    }
  });
  if (use.writes && racing_read_ == std::pair{use.memory.start, &thread}) {
    runtime().witness(evidence::LostUpdate{.frames = frames()});
    racing_read_.reset();
  }
  if (found) note_clash(thread, use, *found);
  return cells;
}

evidence::DataRace DataRaces::describe(const CpuThread& thread, const Use& use,
                                       const Clash& clash) {
  const Footprint earlier = clash.earlier;
  evidence::DataRace race{.earlier = {.frames = {earlier.site},
                                      .writes = earlier.writes != 0,
                                      .is_atomic = earlier.is_atomic != 0,
                                      .is_copy = earlier.is_copy != 0,
                                      .agent = host().timeline.actor_at(earlier.moment).agent()},
                          .later = use.act(),
                          .datum = datum_at({clash.address, use.memory.bytes}),
                          .is_read_by_each = clash.has_read,
                          .frees = use.frees};
  if (clash.loop) {
    race.between = between_parts_of(*clash.loop);
    race.construct = {clash.loop->site};
  }
  for (std::size_t s = 0; s < thread.scopes.size(); ++s) {
    const Scope& scope = thread.scopes[s];
    if (&scope == clash.loop || (!clash.loop && scope.construct == gpulab_omp_for))
      race.collapsed_loops = scope.settings.collapsed_loops;
  }
  return race;
}

void DataRaces::note_clash(const CpuThread& thread, const Use& use, const Clash& clash) {
  last_found_ = host().timeline.stamp();
  if (reported_.size() >= most_races_told || reported_.contains(use.site)) return;
  const bool may_repeat_a_store =
      !use.is_copy && !clash.has_read && use.writes && clash.earlier.writes && !use.is_atomic &&
      !clash.earlier.is_atomic && use.memory.bytes <= sizeof(std::uint64_t) &&
      !clash.earlier.is_copy;
  if (may_repeat_a_store) {
    pending_ = {.memory = use.memory, .old_value = value_in(use.memory), .site = use.site};
    // The same site may do this millions of times, and the first stands for all.
    if (!repeated_stores_.contains(use.site))
      repeated_stores_[use.site] = describe(thread, use, clash);
    return;
  }
  reported_.insert(use.site);
  if (!use.writes && reported_.size() == 1) racing_read_ = {use.memory.start, &thread};
  runtime().witness(describe(thread, use, clash));
}

void DataRaces::judge_pending_store() {
  const PendingStore store = *std::exchange(pending_, std::nullopt);
  evidence::DataRace& race = repeated_stores_.at(store.site);
  race.stores_same_value = value_in(store.memory) == store.old_value;
  if ((race.stores_same_value ? reported_as_harmless_ : reported_).insert(store.site).second)
    runtime().witness(race);
}

}  // namespace gpulab::emulator
