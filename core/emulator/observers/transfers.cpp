#include "emulator/observers/transfers.hpp"

#include "emulator/observers/unwritten.hpp"

namespace gpulab::emulator {
namespace {

// Finds accesses that a clock has not seen end.
class Unfinished {
 public:
  Unfinished(const Order& order, const VectorClock& clock)
      : order_(order), clock_(clock), first_(order.first_unfinished(clock)) {}

  bool has(Stamp stamp) const {
    return stamp.moment >= first_ && !order_.has_ended(order_.op_at(stamp.moment), clock_);
  }

  // One that matters to an access of this kind, or 0.
  Moment in(const Cell& cell, AccessKind kind) const {
    if (has(cell.write())) return cell.write().moment;
    for (const Stamp use : {cell.first_use(), cell.second_use()}) {
      if ((!is_read(kind) || is_atomic(use.moment)) && has(use)) return use.moment;
    }
    return 0;
  }

 private:
  const Order& order_;
  const VectorClock& clock_;
  Moment first_;
};

// The first in a range that the host must wait for before it reads or writes there.
std::optional<evidence::NotWaited> not_waited(VirtualMachine& machine, Region& region, Span range,
                                              AccessKind kind) {
  const Unfinished unfinished(machine.order, machine.order.host());
  std::optional<evidence::NotWaited> found;
  region.shadow.each_existing(range.start - region.start, range.bytes,
                              [&](const Cell& cell, std::size_t offset, std::size_t) {
                                const Moment moment = found ? 0 : unfinished.in(cell, kind);
                                if (machine.history.kind_at(moment) == AccessKind::allocation)
                                  return;  // so is the moment 0
                                found = {
                                    .running = machine.order.operation(machine.order.op_at(moment)),
                                    .running_writes = !is_read(machine.history.kind_at(moment)),
                                    .location = region.location_of(region.start + offset)};
                              });
  return found;
}

// Padding in a struct follows a member of up to four bytes, before one of eight. An array of
// structs has it again a struct's length away.
bool looks_like_padding(Address hole, Span copied) {
  constexpr std::size_t word = 4, pair = 8, largest_struct = 128, largest_lone_struct = 32;
  const auto is_half_a_pair = [&](Address at) {
    return at % pair == word && copied.covers({at - word, pair}) && holds_poison(at, word) &&
           !holds_poison(at - word, word);
  };
  if (!is_half_a_pair(hole)) return false;
  for (std::size_t length = 2 * pair; length <= largest_struct; length += pair) {
    if (is_half_a_pair(hole - length) || is_half_a_pair(hole + length)) return true;
  }
  return copied.bytes <= largest_lone_struct;
}

}  // namespace

HostRuling check_host_access(VirtualMachine& machine, AccessKind kind, Address address,
                             std::size_t bytes, std::optional<int> host_thread) {
  Region* region = machine.regions.find(address);
  if (!region) return {.free = machine.regions.unknown_around(address)};
  const bool is_inside = region->holds(address, bytes);
  // What lies beside a variable or registered memory is the host's own.
  const bool has_neighbours =
      region->origin == Origin::variable || region->origin == Origin::registered;
  if ((has_neighbours && !is_inside) || machine.image.is_read_only(address))
    return {.free = {address, bytes}};

  const auto access = [&] {
    return evidence::Access{
        .frames = machine.image.frames(), .kind = kind, .bytes = bytes, .host_thread = host_thread};
  };
  if (region->freed || region->on_gpu() || !is_inside) {
    using Sort = evidence::StrayAccess::Sort;
    const Sort if_live = region->on_gpu() ? Sort::device_memory : Sort::outside;
    machine.witness(evidence::StrayAccess{.sort = region->freed ? Sort::freed : if_live,
                                          .access = access(),
                                          .location = region->location_of(address)});
    return {.may_go_on = false};
  }
  region->is_polled_by_host |= evidence::is_atomic(kind);
  if (region->space == Space::pageable || region->is_polled_by_host || machine.order.is_idle())
    return {.free = {region->start, region->bytes}};
  Span page{address / page_bytes * page_bytes, page_bytes};
  page.narrow(address, {region->start, region->bytes});
  if (region->start % page_bytes == 0 && region->shadow.is_page_whole(address - region->start) &&
      page.covers({address, bytes}) && !not_waited(machine, *region, page, AccessKind::write))
    return {.free = page};
  if (auto event = not_waited(machine, *region, {address, bytes}, kind)) {
    event->host = access();
    machine.witness(*event);
    machine.order.wait_for_device(event->running.device);  // once is enough
  }
  return {};
}

Region* region_of(VirtualMachine& machine, const Extent& extent) {
  Region* region = machine.regions.find(extent.start);
  const bool is_beside_variable =
      region && region->origin == Origin::variable && !region->holds(extent.start, 1);
  return is_beside_variable ? nullptr : region;
}

bool is_usable(VirtualMachine& machine, const Extent& extent, const char* call) {
  const Region* region = region_of(machine, extent);
  if (!region || region->origin == Origin::registered) return true;
  if (!region->freed && region->holds(extent.start, extent.span())) return true;
  using Sort = evidence::StrayAccess::Sort;
  machine.witness(evidence::StrayAccess{.sort = region->freed ? Sort::freed : Sort::outside,
                                        .access = {.frames = machine.image.frames(),
                                                   .kind = extent.kind,
                                                   .bytes = extent.span(),
                                                   .call = call},
                                        .location = region->location_of(extent.start)});
  return false;
}

void record_use(VirtualMachine& machine, const Extent& extent, const VectorClock& clock) {
  Region* region = region_of(machine, extent);
  if (!region || region->space == Space::pageable || !region->holds(extent.start, extent.span()))
    return;
  const Unfinished unfinished(machine.order, clock);
  const Stamp stamp{.moment = machine.history.record(0, extent.kind)};
  bool reported = false;
  const auto visit = [&](Cell& cell, std::size_t offset) {
    if (const Moment earlier = reported ? 0 : unfinished.in(cell, extent.kind)) {
      machine.witness(
          unordered(machine, region->location_of(region->start + offset), earlier, extent.kind));
      reported = true;
    }
    if (!is_read(extent.kind)) {
      cell.set_write(stamp);
    } else if (unfinished.has(cell.first_use())) {
      cell.set_second_use(stamp);
    } else {
      cell.set_first_use(stamp);
    }
  };
  for (std::size_t row = 0; row < extent.rows; ++row)
    region->shadow.each(extent.start - region->start + row * extent.pitch, extent.width, visit);
}

evidence::Unordered unordered(const VirtualMachine& machine, const evidence::Location& location,
                              Moment earlier, AccessKind later) {
  const Order& order = machine.order;
  const Op earlier_op = order.op_at(earlier);
  return {.later = order.operation(order.op_at(machine.history.now())),
          .earlier = order.operation(earlier_op),
          .later_writes = !is_read(later),
          .earlier_writes = !is_read(machine.history.kind_at(earlier)),
          .location = location,
          .event_replaced = order.replaced_event_for(earlier_op)};
}

void check_is_idle(VirtualMachine& machine, Region& region, const char* call) {
  auto event = not_waited(machine, region, {region.start, region.bytes}, AccessKind::write);
  if (!event) return;
  event->host = {.frames = machine.image.frames(), .kind = AccessKind::write, .call = call};
  machine.witness(*event);
}

void check_outputs_are_complete(VirtualMachine& machine) {
  if (machine.order.is_idle()) return;
  for (auto& [start, region] : machine.regions.all()) {
    if (region.origin != Origin::lab || region.space != Space::pinned) continue;
    if (const auto event = not_waited(machine, region, {start, region.bytes}, AccessKind::read))
      machine.witness(*event);
  }
}

void check_is_written(VirtualMachine& machine, const Region& region, const Extent& copied) {
  constexpr std::size_t most_words_read = 1000, word = 4;
  const Address end = region.start + region.poisoned_bytes;
  if (copied.start % word != 0 || (copied.rows > 1 && copied.pitch % word != 0) ||
      end < copied.start + word)
    return;
  const std::size_t in_row = std::min(copied.width, end - copied.start) / word;
  const std::size_t words = in_row * copied.rows;
  evidence::UnwrittenCopy event{.probes = std::min(words, most_words_read)};
  for (std::size_t probe = event.probes; probe > 0; --probe) {
    const std::size_t w = words * probe / event.probes - 1;
    const Address address = copied.start + w / in_row * copied.pitch + w % in_row * word;
    if (address >= end || !holds_poison(address, word) ||
        looks_like_padding(address, {copied.start, copied.span()}))
      continue;
    ++event.unwritten;
    event.first.offset = static_cast<std::int64_t>(address - region.start);
  }
  if (event.unwritten == 0) return;
  event.first.buffer = region;
  event.frames = machine.image.frames();
  machine.witness(event);
}

void check_for_leaks(VirtualMachine& machine) {
  std::map<Frames, std::set<std::uint64_t>> calls;
  for (const auto& [start, region] : machine.regions.all()) {
    if (region.origin != Origin::allocated || region.freed) continue;
    const bool is_new = calls[region.made].insert(region.made_in_call).second;
    if (is_new && calls[region.made].size() == 3) machine.witness(evidence::Leak{region});
  }
}

}  // namespace gpulab::emulator
