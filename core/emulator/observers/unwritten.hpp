// Finds reads of memory that nothing has written. New memory holds poison, which no program
// computes. So this needs no record of writes, and works after blocks that ran unchecked.
#pragma once

#include <cstring>
#include <gpulab/internal/poison.hpp>

#include "emulator/observers/position.hpp"

namespace gpulab::emulator {

// For 4 bytes or more. The last word of a double is the one that makes it a NaN.
inline bool holds_poison(Address address, std::size_t bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes_at(address + bytes - sizeof word), sizeof word);
  return word == gpulab_detail::poison || word == gpulab_detail::float_poison;
}

// For fewer, where it is only a hint.
inline bool starts_like_poison(Address address) {
  const auto byte_of = [&](std::uint32_t word) {
    return static_cast<std::byte>(word >> 8 * (address % 4));
  };
  const std::byte first = *bytes_at(address);
  return first == byte_of(gpulab_detail::poison) || first == byte_of(gpulab_detail::float_poison);
}

class UnwrittenReads {
 public:
  UnwrittenReads(const VirtualMachine& machine, const Position& position)
      : machine_(machine), position_(position) {}

  // `block_start` is when the running block got its shared memory.
  void check(Region& region, const Touch& touch, Moment block_start);
  void report(const Touch& touch, const evidence::Location& location, bool after_barrier);

 private:
  bool shadow_shows_no_write(Region& region, const Touch& touch, Moment block_start) const;

  const VirtualMachine& machine_;
  const Position& position_;
  bool reported_ = false;
};

}  // namespace gpulab::emulator
