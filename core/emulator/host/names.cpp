#include "emulator/host/names.hpp"

#include "emulator/host/host.hpp"
#include "emulator/offload/devices.hpp"
#include "emulator/offload/queues.hpp"

namespace gpulab::emulator {
namespace {

std::int64_t index_of(Address address, Address first, std::size_t element_bytes) {
  const auto offset = static_cast<std::int64_t>(address - first);
  const auto size = static_cast<std::int64_t>(element_bytes);
  return offset >= 0 ? offset / size : -((size - 1 - offset) / size);
}

// The running thread's innermost first.
std::vector<const Scope*> open_scopes() {
  std::vector<const Scope*> scopes;
  const auto add_scopes_of = [&](const CpuThread& thread) {
    for (std::size_t s = thread.scopes.size(); s-- > 0;) scopes.push_back(&thread.scopes[s]);
  };
  add_scopes_of(this_thread());
  for (const CpuThread& thread : host().scheduler.threads()) {
    if (&thread != &this_thread()) add_scopes_of(thread);
  }
  return scopes;
}

std::optional<evidence::Datum> named_by_item(Span memory) {
  for (const Scope* scope : open_scopes()) {
    const Item* item = scope->item_at(memory.start);
    if (!item) continue;
    if (item->dimensions != 1)
      return evidence::Datum{.name = item->name, .is_whole = item->is_scalar};
    const Dimension& dimension = scope->dimensions[item->first_dimension];
    return evidence::Datum{
        .name = item->name,
        .index = index_of(memory.start, dimension.first, dimension.element_bytes)};
  }
  return std::nullopt;
}

// A small object that starts with a pointer to the block is a std::vector or the like.
std::string name_of_pointer_into(Span block) {
  constexpr std::size_t largest_holder = 32;
  for (const Scope* scope : open_scopes()) {
    for (const NamedPointer& pointer : scope->pointers) {
      if (block.holds(pointer.value)) return pointer.name;
    }
    for (const Item& item : scope->items) {
      if (item.variable.bytes < sizeof(Address) || item.variable.bytes > largest_holder) continue;
      const Address value = pointer_at(item.variable.start);
      if (block.holds(value)) return item.name;
    }
  }
  return "";
}

}  // namespace

evidence::Datum datum_at(Span memory) {
  memory.start = host_address_for(memory.start).value_or(memory.start);
  const Address address = memory.start;
  const Region* buffer = runtime().regions.find(address);
  if (buffer && buffer->origin == Origin::lab)
    return {.name = buffer->name, .index = index_of(address, buffer->start, buffer->element_bytes)};
  if (buffer && buffer->origin == Origin::allocated)
    return {.name = name_of_pointer_into({buffer->start, buffer->bytes}),
            .allocated = buffer->made};
  if (const Mapping* mapping = mapping_on_any_device(address);
      mapping && !mapping->section.name.empty())
    return mapping->datum_at(address);
  if (const auto datum = named_by_item(memory)) return *datum;
  if (const Mapping* removed = removed_mapping_at(address);
      removed && has_busy_queue() && !removed->section.name.empty())
    return removed->datum_at(address);
  if (const HeapBlock* block = host().heap.find(address))
    return {.name = name_of_pointer_into(block->span), .allocated = {block->site}};
  if (const Symbol* symbol = runtime().image.symbol_at(address))
    return {.name = symbol->name(), .is_whole = symbol->span.bytes == memory.bytes};
  return {.name = name_of_pointer_into({address, 1})};
}

evidence::Datum Mapping::datum_at(Address address) const {
  if (section.element_bytes == 0) return {.name = section.name, .is_whole = is_scalar};
  return {.name = section.name,
          .index = section.lower + index_of(address, host.start, section.element_bytes)};
}

}  // namespace gpulab::emulator
