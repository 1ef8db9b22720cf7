#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace gpulab::emulator {

using Address = std::uintptr_t;
// A place in the module's code, as an offset from its start.
using Site = std::uint32_t;

inline constexpr std::size_t page_bytes = 4096;

inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}
// NOLINTNEXTLINE(performance-no-int-to-ptr): the emulator's work is arithmetic on addresses
inline std::byte* bytes_at(Address address) { return reinterpret_cast<std::byte*>(address); }

// The compiler is told to fill variables that have no value with this byte.
inline bool is_unset_pointer(Address address) { return address >> 40 == 0xfefefe; }

struct Span {
  Address start = 0;
  std::size_t bytes = 0;

  static Span between(Address start, Address end) { return {start, end - start}; }
  Address end() const { return start + bytes; }
  bool holds(Address address) const { return address - start < bytes; }
  bool covers(Span other) const {
    return other.bytes <= bytes && other.start - start <= bytes - other.bytes;
  }
  bool overlaps(Span other) const { return holds(other.start) || other.holds(start); }

  // Shrinks around `address`, until it is all inside the other span or all outside.
  void narrow(Address address, Span other) {
    if (other.bytes == 0) return;
    if (other.holds(address)) {
      *this = between(std::max(start, other.start), std::min(end(), other.end()));
    } else if (other.start > address) {
      *this = between(start, std::min(end(), other.start));
    } else {
      *this = between(std::max(start, other.end()), end());
    }
  }
};

// For up to eight bytes.
inline std::uint64_t value_in(Span memory) {
  std::uint64_t value = 0;
  std::memcpy(&value, bytes_at(memory.start), memory.bytes);
  return value;
}
inline Address pointer_at(Address address) { return value_in({address, sizeof(Address)}); }

}  // namespace gpulab::emulator
