// The checks on memory that the host's code, a copy or a library uses.
#pragma once

#include "emulator/observers/position.hpp"

namespace gpulab::emulator {

// What a load or store of the host's own code comes to.
struct HostRuling {
  bool may_go_on = true;
  // Further accesses in here need no look, until the next call to CUDA.
  Span free = {};
};

HostRuling check_host_access(VirtualMachine& machine, AccessKind kind, Address address,
                             std::size_t bytes, std::optional<int> host_thread);

// Rows of `width` bytes, `pitch` apart.
struct Extent {
  Address start = 0;
  std::size_t width = 0, rows = 1, pitch = 0;
  AccessKind kind = AccessKind::read;

  std::size_t span() const { return (rows - 1) * pitch + width; }
};

// The region that it is in; null for host memory that CUDA does not know.
Region* region_of(VirtualMachine& machine, const Extent& extent);
// False, after an event, if it is not all inside one live buffer. `call` is "cudaMemcpy".
bool is_usable(VirtualMachine& machine, const Extent& extent, const char* call);
// Records that the newest operation uses it, and reports an earlier one that the clock has not seen
// end.
void record_use(VirtualMachine& machine, const Extent& extent, const VectorClock& clock);

// For a call that frees it without waiting.
void check_is_idle(VirtualMachine& machine, Region& region, const char* call);
// When the lab's function returns, its outputs in host memory must be complete.
void check_outputs_are_complete(VirtualMachine& machine);
// For a copy to the host. A program has no reference that would show a hole in its result.
void check_is_written(VirtualMachine& machine, const Region& region, const Extent& copied);
// Memory that a line keeps from one call to the next may be a cache. From three calls it is a leak.
void check_for_leaks(VirtualMachine& machine);

// For an access by the newest operation, and an earlier one by another.
evidence::Unordered unordered(const VirtualMachine& machine, const evidence::Location& location,
                              Moment earlier, AccessKind later);

}  // namespace gpulab::emulator
