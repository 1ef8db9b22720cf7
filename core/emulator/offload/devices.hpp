// What OpenACC and OpenMP keep for each device: the host's data that is present there, and queues.
#pragma once

#include <gpulab/emulator/parts/directives.h>

#include <map>

#include "emulator/host/timeline.hpp"

namespace gpulab::emulator {

// A stretch of the host's memory that has a copy on a device.
struct Mapping {
  Address on_device(Address address) const { return copy + (address - host.start); }
  Span on_device(Span part) const { return {on_device(part.start), part.bytes}; }
  evidence::Datum datum_at(Address address) const;

  Span host = {};
  Address copy = 0;
  int device = 0;
  evidence::Section section = {};  // that made it
  Span array = {};                 // all of which it may be a part, if that is known
  bool is_scalar = false;
  bool is_borrowed = false;  // from acc_map_data, so the copy is not ours to free
  // It is removed when both are 0. Regions hold the first, `enter data` the second.
  int structured_count = 0, dynamic_count = 0;
  Sync counted = {};  // the runtime's table has a lock

  // The part whose two copies have changed places, for the running region.
  Span exchanged = {};

  // For findings.
  bool device_has_written = false;
  std::optional<Address> last_host_write = {};
  Site entered_again = 0, copy_in_skipped = 0, copy_out_skipped = 0;
  std::optional<evidence::Section> last_update = {};
};

// What a region may reach of the host's memory with no data clause. A program's build says so.
gpulab_sharing host_sharing();

struct Queue {
  Sync done = {};
  Moment newest = 0;  // when its last work ended, and whose that was
  Site directive = 0;
  bool is_busy = false;  // the host has neither waited nor asked since the last work was queued
};

struct OffloadDevice {
  // One that holds a part of the span, or null.
  Mapping* overlapping(Span host);

  std::map<Address, Mapping> mappings;
  std::map<int, Queue> queues;
};

OffloadDevice& offload_device(int number);
int device_count();

// Null if there is none. `around` is narrowed to the mapping, or to where there is none.
Mapping* mapping_on(int device, Address host, Span* around = nullptr);
Mapping* mapping_on_any_device(Address host, Span* around = nullptr);
std::optional<int> device_with(Span host);
// One of the last that a queue has removed, for its name.
const Mapping* removed_mapping_at(Address host);
void remember_removed(const Mapping& mapping);
// For an address in the copy of a mapping.
Mapping* mapping_with_copy_at(Address address);
std::optional<Address> host_address_for(Address on_device);

// These end the process where a real runtime would.
int checked_device_number(int number, Site site);
Address allocate_on_device(int device, std::size_t bytes, Site site);
void free_on_device(Address start, const char* call, Site site);

}  // namespace gpulab::emulator
