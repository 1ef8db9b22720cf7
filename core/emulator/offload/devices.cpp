#include "emulator/offload/devices.hpp"

#include <list>

#include "emulator/host/host.hpp"

namespace gpulab::emulator {

namespace {

std::list<Mapping> removed_mappings;

}  // namespace

void remember_removed(const Mapping& mapping) {
  constexpr std::size_t most_kept = 32;
  removed_mappings.push_front(mapping);
  if (removed_mappings.size() > most_kept) removed_mappings.pop_back();
}

const Mapping* removed_mapping_at(Address host) {
  const auto found = std::ranges::find_if(
      removed_mappings, [&](const Mapping& mapping) { return mapping.host.holds(host); });
  return found == removed_mappings.end() ? nullptr : &*found;
}

Mapping* OffloadDevice::overlapping(Span host) {
  const auto above = mappings.upper_bound(host.start);
  if (above != mappings.begin() && std::prev(above)->second.host.holds(host.start))
    return &std::prev(above)->second;
  return above != mappings.end() && host.holds(above->first) ? &above->second : nullptr;
}

int device_count() { return static_cast<int>(runtime().devices.size()); }

OffloadDevice& offload_device(int number) {
  static auto& devices = *new std::vector<OffloadDevice>(runtime().devices.size());
  return devices[static_cast<std::size_t>(number)];
}

Mapping* mapping_on(int device, Address host, Span* around) {
  auto& mappings = offload_device(device).mappings;
  const auto above = mappings.upper_bound(host);
  if (around && above != mappings.end()) around->narrow(host, above->second.host);
  if (above == mappings.begin()) return nullptr;
  Mapping& below = std::prev(above)->second;
  if (around) around->narrow(host, below.host);
  return below.host.holds(host) ? &below : nullptr;
}

Mapping* mapping_on_any_device(Address host, Span* around) {
  Mapping* found = nullptr;
  for (int device = 0; device < device_count(); ++device) {
    Mapping* mapping = mapping_on(device, host, around);
    if (!found) found = mapping;
  }
  return found;
}

std::optional<int> device_with(Span host) {
  for (int device = 0; device < device_count(); ++device) {
    if (offload_device(device).overlapping(host)) return device;
  }
  return std::nullopt;
}

Mapping* mapping_with_copy_at(Address address) {
  const Region* buffer = runtime().regions.find(address);
  if (!buffer || !buffer->on_gpu()) return nullptr;
  for (auto& [start, mapping] : offload_device(buffer->device).mappings) {
    if (mapping.on_device(mapping.host).holds(address)) return &mapping;
  }
  return nullptr;
}

std::optional<Address> host_address_for(Address on_device) {
  const Mapping* mapping = mapping_with_copy_at(on_device);
  return mapping ? std::optional(mapping->host.start + (on_device - mapping->copy)) : std::nullopt;
}

int checked_device_number(int number, Site site) {
  if (!runtime().has_device(number))
    end_process(
        evidence::NoSuchDevice{.frames = {site}, .number = number, .devices = device_count()});
  return number;
}

Address allocate_on_device(int device, std::size_t bytes, Site site) {
  const Region* buffer =
      runtime().regions.allocate({.bytes = bytes, .device = device, .made = {site}});
  if (!buffer)
    end_process(evidence::Unsupported{.sort = evidence::Unsupported::Sort::too_little_memory});
  forget_routes();
  return buffer->start;
}

void free_on_device(Address start, const char* call, Site site) {
  Region* buffer = runtime().regions.find(start);
  if (!buffer || buffer->start != start || buffer->freed || buffer->origin != Origin::allocated) {
    evidence::BadFree event{.frames = {site}, .call = call};
    if (buffer && buffer->holds(start, 1)) event.location = buffer->location_of(start);
    end_process(event);
  }
  host().shadow->forget({start, (buffer->bytes + page_bytes - 1) / page_bytes * page_bytes});
  runtime().regions.release(*buffer, {site});
  forget_routes();
}

gpulab_sharing host_sharing() {
  static const gpulab_sharing sharing = [] {
    const auto& symbols = runtime().image.symbols();
    const auto found = std::ranges::find(symbols, "gpulab_host_sharing", &Symbol::linker_name);
    return found == symbols.end()
               ? gpulab_shares_nothing
               : *reinterpret_cast<const gpulab_sharing*>(bytes_at(found->span.start));
  }();
  return sharing;
}

}  // namespace gpulab::emulator
