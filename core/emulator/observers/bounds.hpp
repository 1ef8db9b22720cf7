// Finds the buffer that a kernel's access is in, or says why the thread may not go there.
#pragma once

#include <deque>

#include "emulator/observers/position.hpp"

namespace gpulab::emulator {

// The rewriter sets shared variables 128 KiB apart.
inline constexpr std::size_t shared_reach = 40 << 10;

struct LaunchMemory {
  int device = 0;
  Span arguments = {}, dynamic_shared = {};
  std::vector<Span> built_ins = {};  // threadIdx and its kin
};

// Where an access lies. It has either a region, or a span that needs no checks, or a fault.
struct Located {
  Region* region = nullptr;
  Span unchecked = {};
  std::optional<evidence::StrayAccess> fault = {};
};

class Bounds {
 public:
  Bounds(VirtualMachine& machine, const Position& position, LaunchMemory memory);

  Located locate(const Touch& touch);

 private:
  Region* nearest_region(Address address);
  Located locate_in_constants(const Touch& touch) const;
  bool is_among_arguments(Span object) const;
  Located stray(evidence::StrayAccess::Sort sort, const Touch& touch, const Region* region) const;

  VirtualMachine& machine_;
  const Position& position_;
  LaunchMemory memory_;
  std::deque<Region> shared_;
};

}  // namespace gpulab::emulator
