#pragma once

#include <cstddef>
#include <cstdint>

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

  bool holds(Address address) const { return address - start < bytes; }
};

}  // namespace gpulab::emulator
