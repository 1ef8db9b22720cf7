#include "emulator/offload/device_access.hpp"

#include <cstring>

#include "emulator/host/access.hpp"
#include "emulator/host/heap_guards.hpp"
#include "emulator/host/names.hpp"
#include "emulator/offload/region.hpp"

namespace gpulab::emulator {
namespace {

// How far beyond a block of the heap an address is still taken to mean it.
constexpr std::size_t heap_reach = 256;

[[noreturn]] void end_outside(const Mapping& mapping, const Use& use) {
  const Address address =
      mapping.host.holds(use.memory.start) ? use.memory.end() - 1 : use.memory.start;
  evidence::Datum datum =
      mapping.section.name.empty() ? datum_at({address, 1}) : mapping.datum_at(address);
  end_process(evidence::OutsideSection{.access = use.act(),
                                       .datum = std::move(datum),
                                       .mapped = mapping.section,
                                       .is_inside_array = mapping.array.covers(use.memory)});
}

// Returns only if the region may use the host's memory.
void note_absent(const RunningRegion& region, const Use& use, Span array) {
  const bool is_openacc = region.scope() && region.scope()->is_compute();
  const bool is_implied =
      is_openacc && host_sharing() != gpulab_shares_nothing && !device_with(array);
  if (is_implied && (host_sharing() == gpulab_shares_all || !host().races.is_first_at(use.site)))
    return;
  runtime().witness(evidence::AbsentData{.access = use.act(),
                                         .datum = datum_at(use.memory),
                                         .device = region.device(),
                                         .present_on = device_with(array),
                                         .region = {region.site()},
                                         .is_implied = is_implied});
  if (!is_implied) end_process();
}

void check_is_not_beside_a_section(const RunningRegion& region, const Use& use,
                                   const HeapBlock* block, Route& route) {
  const Address address = use.memory.start;
  const auto& mappings = offload_device(region.device()).mappings;
  const auto above = mappings.upper_bound(address);
  for (const auto neighbour :
       {above == mappings.begin() ? mappings.end() : std::prev(above), above}) {
    if (neighbour == mappings.end()) continue;
    const Span array = neighbour->second.array;
    const Region* buffer = runtime().regions.find(array.start);
    std::size_t reach = host().heap.find(array.start) && !block ? heap_reach : 0;
    if (buffer && buffer->origin == Origin::lab) reach = buffer->reach;
    const Span near{array.start - reach, array.bytes + 2 * reach};
    if (array.bytes > 0 && near.holds(address)) end_outside(neighbour->second, use);
    route.span.narrow(address, near);
  }
}

// A pointer that the region follows, or one in an object that it names, such as a std::vector.
bool is_pointed_at(const Scope* region, Span memory) {
  constexpr std::size_t most_bytes_searched = 256;
  if (!region) return false;
  const auto holds_pointer = [&](const Item& item) {
    for (std::size_t at = 0;
         item.dimensions == 0 &&
         at + sizeof(Address) <= std::min(item.variable.bytes, most_bytes_searched);
         at += sizeof(Address)) {
      if (memory.holds(pointer_at(item.variable.start + at))) return true;
    }
    return false;
  };
  return std::ranges::any_of(
             region->pointers,
             [&](const NamedPointer& pointer) { return memory.holds(pointer.value); }) ||
         std::ranges::any_of(region->items, holds_pointer);
}

// A compiler gives a region the scalars that it reads, and the object whose member function it is
// in. Those are in stacks, among the module's variables, or in small blocks that it has no pointer
// to.
void check_needs_no_mapping(const RunningRegion& region, const Use& use, const HeapBlock* block,
                            Route& route) {
  constexpr std::size_t largest_object = 256;
  const Address address = use.memory.start;
  if (block && region.has_allocated(*block)) return;
  if (block && host_sharing() >= gpulab_shares_heap) {
    route.shadow = host().shadow.get();
    route.born = block->born;
    return;
  }
  check_is_not_beside_a_section(region, use, block, route);
  if (block && (block->span.bytes > largest_object || is_pointed_at(region.scope(), block->span)))
    note_absent(region, use, block->span);
  if (!region.scope() || runtime().image.is_read_only(address)) return;
  for (const NamedPointer& pointer : region.scope()->pointers) {
    const Span target{pointer.value, sizeof(double)};
    route.span.narrow(address, target);
    if (target.holds(address) && !region.scope()->item_at(address))
      note_absent(region, use, target);
  }
}

// Through an address from acc_malloc, acc_deviceptr or CUDA.
Route route_in_device_memory(RunningRegion& region, const Region& buffer, const Use& use,
                             Route route) {
  using Sort = evidence::StrayAccess::Sort;
  const bool is_inside = buffer.holds(use.memory.start, use.memory.bytes);
  const bool is_remote = buffer.on_gpu() && buffer.device != region.device();
  if (buffer.freed || !is_inside || is_remote) {
    const Sort if_live = is_inside ? Sort::other_device : Sort::outside;
    end_process(evidence::StrayAccess{.sort = buffer.freed ? Sort::freed : if_live,
                                      .access = {.frames = frames(),
                                                 .kind = use.plain_kind(),
                                                 .bytes = use.memory.bytes,
                                                 .in_region = true},
                                      .location = buffer.location_of(use.memory.start),
                                      .device = region.device()});
  }
  route.span.narrow(use.memory.start, {buffer.start, buffer.bytes});
  for (auto& [start, mapping] : offload_device(region.device()).mappings) {
    if (!buffer.holds(mapping.copy, 1)) continue;
    region.take_out(mapping);
    mapping.device_has_written = true;
  }
  route.shadow = host().shadow.get();
  route.born = 0;
  route.may_be_unset = true;
  return route;
}

Route route_in_mapping(RunningRegion& region, Mapping& mapping, const Use& use, Route route) {
  const bool is_in_array = mapping.array.bytes == 0 || mapping.array.covers(use.memory);
  if (!mapping.host.covers(use.memory) || !is_in_array) end_outside(mapping, use);
  if (mapping.exchanged.bytes == 0) forget_routes();  // one may lead to the copy's own address
  region.bring_in(mapping, use.memory);
  route.span.narrow(use.memory.start, mapping.exchanged);
  if (route.item && route.item->clause != gpulab_reduction) return route;
  // The device's copy of an array on the stack is older than the region, whatever has named it.
  if (!route.item) route.first_scope = std::min(route.first_scope, region.depth());
  route.item = nullptr;
  route.mapping = &mapping;
  route.shadow = host().shadow.get();
  route.shift = mapping.copy - mapping.host.start;
  route.born = 0;
  route.may_be_unset = true;
  return route;
}

evidence::StaleCopy stale_copy(const Mapping& mapping, const Use& use, Footprint other,
                               bool device_is_stale) {
  return {.use = use.act(),
          .other_write = {other.site},
          .datum = datum_at(use.memory),
          .mapped = mapping.section,
          .device_is_stale = device_is_stale,
          .found_present =
              frames_at(device_is_stale ? mapping.copy_in_skipped : mapping.copy_out_skipped),
          .entered_again = frames_at(mapping.entered_again)};
}

// A deep copy by hand gives the device's pointer the device's address, so the two rightly differ.
bool holds_device_address(Span memory) {
  if (memory.bytes != sizeof(Address)) return false;
  const Region* target = runtime().regions.find(pointer_at(memory.start));
  return target && target->on_gpu();
}

// The other side's write, if that is the later one and has left another value.
std::optional<Footprint> newer_write(const Mapping& mapping, Span memory, bool by_host) {
  const Address copy = mapping.on_device(memory.start);
  if (std::memcmp(bytes_at(memory.start), bytes_at(copy), memory.bytes) == 0) return std::nullopt;
  if (holds_device_address(memory) || holds_device_address({copy, memory.bytes}))
    return std::nullopt;
  const Footprint newer = host().shadow->last_write_at(by_host ? memory.start : copy);
  const Footprint older = host().shadow->last_write_at(by_host ? copy : memory.start);
  const bool is_proven =
      newer.moment > older.moment && host().timeline.has_no_gap_since(newer.moment);
  return is_proven ? std::optional(newer) : std::nullopt;
}

}  // namespace

bool is_used_in(const Mapping& mapping, const Scope* region) {
  if (!region || !region->is_compute()) return true;
  const Item* item = region->item_at(mapping.host.start);
  if (item && item->is_privatized() && item->clause != gpulab_reduction)
    return !item->memory.covers(mapping.host);
  return region->construct == gpulab_kernels || !mapping.is_scalar || mapping.structured_count > 0;
}

Route route_on_device(const CpuThread& thread, const Use& use) {
  RunningRegion& region = *thread.region;
  const Address address = use.memory.start;
  Route route{.span = {0, UINTPTR_MAX}, .shadow = host().unmapped_shadow.get()};
  const HeapBlock* block = host().heap.find(address, &route.span);
  find_sharers(thread, address, block, route);
  route.born = std::max(route.born, region.start());
  Mapping* mapping = mapping_on(region.device(), address, &route.span);
  if (mapping && is_used_in(*mapping, region.scope()))
    return route_in_mapping(region, *mapping, use, route);
  if (mapping || route.item) return route;

  const Region* buffer = runtime().regions.find(address);
  if (buffer && buffer->origin != Origin::variable) {
    if (buffer->space != Space::pageable && (buffer->origin != Origin::lab || buffer->on_gpu()))
      return route_in_device_memory(region, *buffer, use, route);
    check_is_not_beside_a_section(region, use, nullptr, route);
    note_absent(region, use, {buffer->start, buffer->bytes});
  }
  route.span.narrow(address, buffer ? use.memory : runtime().regions.unknown_around(address));
  check_needs_no_mapping(region, use, block, route);
  check_heap_bounds(thread, use, route.span);
  route.span.narrow(address, thread.stack);
  const bool is_alone =
      region.scope() && region.scope()->is_compute();  // OpenACC's have one thread
  if (thread.stack.holds(address) && route.first_scope == thread.scopes.size() && is_alone)
    route.shadow = nullptr;
  return route;
}

void watch_mapped_access(Mapping& mapping, const Use& use, bool on_device) {
  if (use.writes && on_device) mapping.device_has_written = true;
  if (use.writes && !on_device) mapping.last_host_write = use.memory.start;
  if (use.writes || !mapping.host.covers(use.memory)) return;
  const auto other = newer_write(mapping, use.memory, on_device);
  if (other && host().races.is_first_at(use.site))
    runtime().witness(stale_copy(mapping, use, *other, on_device));
}

void check_copy_out_keeps_hosts_value(Mapping& mapping, Span part, Site directive) {
  if (!mapping.last_host_write || !part.holds(*mapping.last_host_write)) return;
  const Address written = *std::exchange(mapping.last_host_write, std::nullopt);
  const Use use{.site = directive,
                .memory = {written, std::min(sizeof(float), part.end() - written)},
                .writes = true};
  if (const auto write = newer_write(mapping, use.memory, true))
    runtime().witness(stale_copy(mapping, use, *write, true));
}

}  // namespace gpulab::emulator
