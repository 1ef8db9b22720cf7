#include "emulator/offload/data_clauses.hpp"

#include <cstring>

#include "emulator/host/access.hpp"
#include "emulator/offload/device_access.hpp"
#include "emulator/offload/losses.hpp"

namespace gpulab::emulator {
namespace {

using Fault = evidence::BadClause::Sort;

// By the directive that entered it.
std::map<Frames, evidence::FreedWhilePresent> freed_while_present;

// The lab's buffer, the heap's block or the variable that the section starts in. Empty if unknown.
Span array_around(const DataClause& clause) {
  if (clause.array.bytes > 0) return clause.array;
  const Address first =
      clause.host.start - static_cast<Address>(clause.section.lower) * clause.section.element_bytes;
  for (const Address address : {clause.host.start, first}) {
    if (const Region* buffer = runtime().regions.find(address);
        buffer && buffer->origin == Origin::lab)
      return {buffer->start, buffer->bytes};
    if (const HeapBlock* block = host().heap.find(address)) return block->span;
  }
  return {};
}

void check_is_inside(const DataClause& clause, Span array) {
  if (array.bytes == 0 || array.covers(clause.host)) return;
  const auto size =
      static_cast<std::int64_t>(std::max<std::size_t>(clause.section.element_bytes, 1));
  const auto room = static_cast<std::int64_t>(array.end() - clause.host.start);
  end_process(evidence::BadClause{.sort = Fault::beyond_array,
                                  .section = clause.section,
                                  .array_length = clause.section.lower + room / size});
}

// There is nothing to map in constants, nor in memory that a device can reach as it is.
bool needs_mapping(const DataClause& clause) {
  if (clause.section.length < 0)
    end_process(evidence::BadClause{.sort = Fault::negative_length, .section = clause.section});
  if (clause.host.bytes == 0 || clause.host.start == 0 ||
      runtime().image.is_read_only(clause.host.start))
    return false;
  if (host_sharing() == gpulab_shares_all ||
      (host_sharing() == gpulab_shares_heap && host().heap.find(clause.host.start)))
    return false;
  const Region* buffer = runtime().regions.find(clause.host.start);
  return !buffer || buffer->on_host() || !buffer->holds(clause.host.start, 1);
}

void copy_in(const Mapping& mapping, const DataClause& clause, Site site) {
  check_is_inside(clause, mapping.array);
  copy_bytes(mapping.on_device(clause.host.start), clause.host.start, clause.host.bytes, "", site);
}

void copy_out(Mapping& mapping, const DataClause& clause, Site site) {
  check_is_inside(clause, mapping.array);
  check_copy_out_keeps_hosts_value(mapping, clause.host, site);
  copy_bytes(clause.host.start, mapping.on_device(clause.host.start), clause.host.bytes, "", site);
  note_unset_values(mapping, clause.host, site);
  if (clause.host.covers(mapping.host)) mapping.device_has_written = false;
}

Mapping& add_mapping(const DataClause& clause, Address copy, int device) {
  if (const auto freed = freed_while_present.extract(clause.section.directive))
    runtime().witness(freed.mapped());
  forget_routes();
  return offload_device(device).mappings[clause.host.start] = {.host = clause.host,
                                                               .copy = copy,
                                                               .device = device,
                                                               .section = clause.section,
                                                               .array = array_around(clause),
                                                               .is_scalar = clause.is_scalar};
}

// Threads that share a mapping meet in the runtime's table, so the one that finds data present
// comes after the one that has copied it there.
void meet_other_threads_at(Mapping& mapping, const Placement& placement) {
  if (host().teams_and_threads == 0 || placement.queue) return;
  acquire(mapping.counted);
  release(mapping.counted);
}

int& count_of(Mapping& mapping, Lifetime lifetime) {
  return lifetime == Lifetime::structured ? mapping.structured_count : mapping.dynamic_count;
}

}  // namespace

Mapping* present_mapping(const DataClause& clause, int device) {
  Mapping* mapping = offload_device(device).overlapping(clause.host);
  if (mapping && !mapping->host.covers(clause.host))
    end_process(evidence::BadClause{
        .sort = Fault::partly_present, .section = clause.section, .present = mapping->section});
  if (!mapping && clause.must_be_present)
    end_process(evidence::BadClause{.sort = Fault::not_present,
                                    .section = clause.section,
                                    .device = device,
                                    .present_on = device_with(clause.host)});
  return mapping;
}

void enter_data(DataClauses& clauses, Lifetime lifetime, const Placement& placement) {
  std::erase_if(clauses, [&](const DataClause& clause) {
    return !needs_mapping(clause) ||
           (clause.only_if_present && !present_mapping(clause, placement.device));
  });
  // So that a whole comes before its parts.
  std::ranges::stable_sort(clauses, std::greater(),
                           [](const DataClause& clause) { return clause.host.bytes; });
  std::set<const Mapping*> made;
  for (const DataClause& clause : clauses) {
    Mapping* mapping = present_mapping(clause, placement.device);
    if (!mapping) {
      if (clause.copies_in || clause.copies_out) check_is_inside(clause, array_around(clause));
      mapping = &add_mapping(
          clause, allocate_on_device(placement.device, clause.host.bytes, placement.site),
          placement.device);
      made.insert(mapping);
      if (clause.zeroes) std::memset(bytes_at(mapping->copy), 0, clause.host.bytes);
    }
    const bool is_new = made.contains(mapping);
    if (clause.copies_in && (is_new || clause.copies_always)) {
      copy_in(*mapping, clause, placement.site);
    } else if (clause.copies_in) {
      mapping->copy_in_skipped = placement.site;
    }
    if (!is_new && lifetime == Lifetime::dynamic) mapping->entered_again = placement.site;
    ++count_of(*mapping, lifetime);
    meet_other_threads_at(*mapping, placement);
  }
  for (const DataClause& clause : clauses) attach(clause.pointer, placement.device);
}

void exit_data(const DataClauses& clauses, Lifetime lifetime, const Placement& placement) {
  std::vector<std::pair<Mapping*, const DataClause*>> left;
  for (const DataClause& clause : clauses) {
    Mapping* mapping = needs_mapping(clause) ? present_mapping(clause, placement.device) : nullptr;
    if (!mapping) continue;
    int& count = count_of(*mapping, lifetime);
    count = clause.finalizes ? 0 : std::max(count - 1, 0);
    meet_other_threads_at(*mapping, placement);
    left.emplace_back(mapping, &clause);
  }
  std::map<Address, Mapping*> unused;
  for (const auto& [mapping, clause] : left) {
    const bool is_unused = mapping->structured_count + mapping->dynamic_count == 0;
    if (is_unused) unused[mapping->host.start] = mapping;
    if (clause->copies_out && (is_unused || clause->copies_always)) {
      copy_out(*mapping, *clause, placement.site);
    } else if (clause->copies_out) {
      mapping->copy_out_skipped = placement.site;
    }
  }
  for (const auto& [start, mapping] : unused) remove_mapping(*mapping, placement.site);
}

void update_data(const DataClauses& clauses, const Placement& placement) {
  for (const DataClause& clause : clauses) {
    if (Mapping* holder = mapping_on(placement.device, clause.host.start);
        holder && clause.copies_out)
      holder->last_update = clause.section;  // even an empty one
    if (!needs_mapping(clause)) continue;
    check_is_inside(clause, array_around(clause));
    Mapping* mapping = present_mapping(clause, placement.device);
    if (!mapping) continue;
    if (clause.copies_in) copy_in(*mapping, clause, placement.site);
    if (clause.copies_out) copy_out(*mapping, clause, placement.site);
  }
}

void copy_bytes(Address to, Address from, std::size_t bytes, const char* call, Site site) {
  if (bytes == 0) return;
  Runtime& machine = runtime();
  const Extent target{.start = to, .width = bytes, .kind = AccessKind::write},
      source{.start = from, .width = bytes};
  if (!is_usable(machine, target, call) || !is_usable(machine, source, call)) end_process();
  const Region *to_buffer = region_of(machine, target), *from_buffer = region_of(machine, source);
  const bool is_to_host = !to_buffer || !to_buffer->on_gpu();
  const evidence::Copy copy{
      .frames = {site},
      .direction = evidence::Copy::direction_of(!is_to_host, from_buffer && from_buffer->on_gpu()),
      .bytes = bytes};
  if (*call != '\0') machine.witness(copy);
  if (const Region* on_device = is_to_host ? from_buffer : to_buffer; on_device && machine.ledger)
    machine.ledger->add_copy(running_operation(on_device->device), copy, false);
  watch_copy({.site = site, .memory = {from, bytes}, .is_copy = true},
             !from_buffer || !from_buffer->on_gpu());
  machine.authorship.credit_changes_to_host();
  // `copy` takes back data that the device has only read, and that disturbs nobody.
  if (!is_to_host || std::memcmp(bytes_at(to), bytes_at(from), bytes) != 0) {
    watch_copy({.site = site, .memory = {to, bytes}, .writes = true, .is_copy = true}, is_to_host);
    std::memmove(bytes_at(to), bytes_at(from), bytes);
    if (is_to_host) note_arrival({to, bytes});
  }
  machine.authorship.note_copy(target, to_buffer, source, from_buffer, {site});
}

// A region finds its data at the host's addresses, so the value is the host's own.
void attach(Address pointer, int device) {
  const Mapping* holder = mapping_on(device, pointer);
  if (holder && holder->host.covers({pointer, sizeof(Address)}))
    std::memcpy(bytes_at(holder->on_device(pointer)), bytes_at(pointer), sizeof(Address));
}

void map_borrowed(const DataClause& clause, Address copy, int device) {
  if (const Mapping* present = offload_device(device).overlapping(clause.host))
    end_process(evidence::BadClause{
        .sort = Fault::partly_present, .section = clause.section, .present = present->section});
  if (!is_usable(runtime(), {.start = copy, .width = clause.host.bytes}, "acc_map_data"))
    end_process();
  Mapping& mapping = add_mapping(clause, copy, device);
  mapping.is_borrowed = true;
  mapping.structured_count = 1;  // until acc_unmap_data
}

void remove_mapping(Mapping& mapping, Site site) {
  note_losses(mapping, site);
  if (host().timeline.running().actor.queue) remember_removed(mapping);
  if (!mapping.is_borrowed) {
    // All its uses must have ended.
    watch_copy({.site = site,
                .memory = mapping.on_device(mapping.host),
                .writes = true,
                .is_copy = true,
                .frees = true},
               false);
    free_on_device(mapping.copy, "", site);
  }
  offload_device(mapping.device).mappings.erase(mapping.host.start);
  forget_routes();
}

// A real runtime would keep the mapping, and take it for whatever gets that address next. Here it
// is dropped, so that what follows does not depend on the allocator.
void note_host_frees(Span block, Site site) {
  if (block.bytes == 0 || this_thread().region) return;
  if (has_busy_queue())
    watch_copy({.site = site, .memory = block, .writes = true, .is_copy = true, .frees = true},
               true);
  forget_losses_in(block);
  const std::optional<int> device = device_with(block);
  const Mapping* mapping = device ? offload_device(*device).overlapping(block) : nullptr;
  if (!mapping || mapping->structured_count > 0) return;
  freed_while_present[mapping->section.directive] = {.mapped = mapping->section, .freed = frames()};
  forget_mappings_in(block);
}

void forget_mappings_in(Span memory) {
  for (int device = 0; device < device_count(); ++device) {
    while (const Mapping* mapping = offload_device(device).overlapping(memory)) {
      if (!mapping->is_borrowed) free_on_device(mapping->copy, "", 0);
      offload_device(device).mappings.erase(mapping->host.start);
    }
  }
}

}  // namespace gpulab::emulator
