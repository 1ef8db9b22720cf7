#include "emulator/observers/bounds.hpp"

namespace gpulab::emulator {
namespace {

using Stray = evidence::StrayAccess::Sort;

constexpr Address null_reach = 1 << 24;  // a null pointer, with an index added

}  // namespace

Bounds::Bounds(VirtualMachine& machine, const Position& position, LaunchMemory memory)
    : machine_(machine), position_(position), memory_(std::move(memory)) {
  evidence::Buffer buffer{
      .space = Space::shared, .origin = Origin::variable, .bytes = memory_.dynamic_shared.bytes};
  if (memory_.dynamic_shared.start != 0)
    shared_.emplace_back(buffer, memory_.dynamic_shared.start, most_shared_bytes);
  for (const auto& symbol : machine.image.symbols()) {
    if (symbol.space != Space::shared) continue;
    if (symbol.is_guard()) {
      memory_.built_ins.push_back(
          {machine.image.thread_variables() + symbol.span.start, symbol.span.bytes});
      continue;
    }
    buffer.bytes = symbol.span.bytes;
    buffer.name = symbol.name();
    shared_.emplace_back(buffer, machine.image.thread_variables() + symbol.span.start,
                         shared_reach);
  }
}

Region* Bounds::nearest_region(Address address) {
  Region* region = machine_.regions.find(address);
  if (region && region->holds(address, 1)) return region;
  // What is next to a GPU's variable may well be one of the host's.
  if (machine_.image.symbol_at(address)) return nullptr;
  for (Region& shared : shared_) {
    if (Span{shared.start - shared_reach, shared_reach + shared.bytes + shared.reach}.holds(
            address))
      return &shared;
  }
  return region;
}

bool Bounds::is_among_arguments(Span object) const {
  for (std::size_t at = 0; at + sizeof(Address) <= memory_.arguments.bytes; at += sizeof(Address)) {
    const Address value = pointer_at(memory_.arguments.start + at);
    if (object.holds(value)) return true;
  }
  return false;
}

// nvcc gives the GPU a copy of the literals and constants that its code names. It cannot do that
// for one whose address the host passes in.
Located Bounds::locate_in_constants(const Touch& touch) const {
  if (!is_read(touch.kind)) return stray(Stray::constant, touch, nullptr);
  const Symbol* symbol = machine_.image.symbol_at(touch.address);
  const Span object = symbol ? symbol->span : Span{touch.address, touch.bytes};
  return is_among_arguments(object) ? stray(Stray::host_memory, touch, nullptr)
                                    : Located{.unchecked = object};
}

Located Bounds::stray(Stray sort, const Touch& touch, const Region* region) const {
  evidence::StrayAccess fault{
      .sort = sort, .access = touch.by(position_), .device = memory_.device};
  if (region) {
    fault.location = region->location_of(touch.address);
  } else if (const Symbol* variable = machine_.image.symbol_at(touch.address)) {
    const evidence::Buffer buffer{.space = Space::pageable,
                                  .origin = Origin::variable,
                                  .bytes = variable->span.bytes,
                                  .name = variable->name()};
    fault.location = Region(buffer, variable->span.start, 0).location_of(touch.address);
  }
  return {.fault = fault};
}

Located Bounds::locate(const Touch& touch) {
  if (memory_.arguments.holds(touch.address)) return {.unchecked = memory_.arguments};
  for (const Span& built_in : memory_.built_ins) {
    if (built_in.holds(touch.address)) return {.unchecked = built_in};
  }
  Region* region = nearest_region(touch.address);
  const bool is_inside = region && region->holds(touch.address, touch.bytes);
  const bool is_read_only = machine_.image.is_read_only(touch.address);
  if (is_read_only && !is_inside) return locate_in_constants(touch);
  if (is_unset_pointer(touch.address)) return stray(Stray::unset, touch, nullptr);
  if (!region)
    return stray(touch.address < null_reach ? Stray::null : Stray::host_memory, touch, nullptr);
  if (region->space == Space::pageable) return stray(Stray::host_memory, touch, region);
  if (region->freed) return stray(Stray::freed, touch, region);
  if (!is_inside) return stray(Stray::outside, touch, region);
  if (machine_.is_stand_in(*region) && is_among_arguments({region->start, region->bytes}))
    return stray(Stray::hosts_name, touch, region);
  if (!is_read(touch.kind) && (is_read_only || region->space == Space::constant))
    return stray(Stray::constant, touch, region);
  const bool is_remote = region->on_gpu() && !is_read_only && region->device != memory_.device;
  const Device& device = machine_.device(memory_.device);
  const bool is_in_reach = device.peers.contains(region->device) ||
                           (region->stream_ordered && device.pool_peers.contains(region->device));
  if (is_remote && !is_in_reach) return stray(Stray::other_device, touch, region);
  return {.region = region};
}

}  // namespace gpulab::emulator
