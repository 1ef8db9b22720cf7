// The checks on memory that the host's code, a copy or a library uses.
#pragma once

#include "emulator/memory.hpp"
#include "emulator/order.hpp"

namespace gpulab::emulator {

// A load or store of the host's own code. It ends the process if the host may not go there.
void host_access(Address address, std::size_t size, bool writes);

// Rows of `width` bytes, `pitch` apart.
struct Extent {
  Address start = 0;
  std::size_t width = 0, rows = 1, pitch = 0;
  bool written = false;

  std::size_t span() const { return (rows - 1) * pitch + width; }
};

// The region that it is in; null for host memory that CUDA does not know.
Region* region_of(const Extent& extent);
// False, after a report, if it is not all inside one live buffer. `call` is "cudaMemcpy".
bool is_usable(const Extent& extent, const char* call);
// Records that an op uses it, and reports earlier ops that nothing puts before this one.
void record_use(const Extent& extent, Op op, const Stream& stream);

// When the lab's function returns, its outputs in host memory must be complete.
void report_unfinished();

void report_unordered(const Region& region, Address address, const Access& access,
                      const Access& earlier);
// Ends a sentence such as "At {0}, the host reads ".
void explain_freed(Report& report, const Region& region);

}  // namespace gpulab::emulator
