// The loaded module: where its code and variables lie, and their names.
#pragma once

#include <cstddef>

#include "emulator/report.hpp"

namespace gpulab::emulator {

using Address = std::uintptr_t;

inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}
// NOLINTNEXTLINE(performance-no-int-to-ptr): the emulator's work is arithmetic on addresses
inline std::byte* bytes_at(Address address) { return reinterpret_cast<std::byte*>(address); }

struct Symbol {
  std::string name;   // as the source has it
  std::string space;  // device, constant, managed, shared, host or code
  Address start = 0;  // of a shared variable: from the start of a thread's own variables
  std::size_t bytes = 0;
};

class Image {
 public:
  void read(void* module);

  const std::vector<Symbol>& symbols() const { return symbols_; }
  // The function or the host's variable at an address, or null.
  const Symbol* symbol_at(Address address) const;
  // Literals and tables that the compiler made, which a GPU would have a copy of.
  bool is_read_only(Address address) const;
  Address thread_variables() const;

  // The offset of the call that returns to `address`.
  std::uint32_t site_of(const void* address) const {
    return static_cast<std::uint32_t>(address_of(address) - base_ - 1);
  }
  Address address_of_site(std::uint32_t site) const { return base_ + site; }
  // Where in the module the calling host thread is.
  Frames frames() const;
  int openmp_thread() const { return openmp_thread_ ? openmp_thread_() : 0; }

 private:
  Address base_ = 0, end_ = 0;
  std::size_t thread_module_ = 0;
  int (*openmp_thread_)() = nullptr;
  std::vector<Symbol> symbols_;
  std::vector<std::pair<Address, Address>> read_only_;
};

Image& image();

}  // namespace gpulab::emulator
