// The blocks that the module has allocated. A block that is freed and handed out again is new
// memory, and what was done to the old one races with nothing.
#pragma once

#include <map>

#include "emulator/machine/history.hpp"

namespace gpulab::emulator {

struct HeapBlock {
  Span span = {};
  Site site = 0;
  Moment born = 0;
  std::uint64_t number = 0;
  bool made_in_team = false;
  bool has_guard = false;  // see heap_guards.hpp

  evidence::Location location_of(Address address) const;
};

class Heap {
 public:
  void add(HeapBlock block);
  void remove(Address start) { blocks_.erase(start); }
  // Null if the address is in none. `around` is narrowed to the block, or to the gap.
  const HeapBlock* find(Address address, Span* around = nullptr) const;
  // The last block that starts at or below the address, and the next. Either may be null.
  std::array<const HeapBlock*, 2> neighbours_of(Address address) const;
  std::uint64_t allocations() const { return allocations_; }

 private:
  std::map<Address, HeapBlock> blocks_;
  std::uint64_t allocations_ = 0;
};

}  // namespace gpulab::emulator
