// The loaded module: where its code and variables lie, and their names.
#pragma once

#include <map>

#include "emulator/machine/address.hpp"
#include "evidence/parts.hpp"

namespace gpulab::emulator {

struct Symbol {
  std::string linker_name;
  bool is_code = false;
  // A host's variable is pageable. A shared one starts at an offset into thread_variables().
  evidence::Space space = evidence::Space::pageable;
  Span span = {};

  // As the source has it.
  std::string name() const;
  bool is_destructor() const;
  // It says whether a variable's constructor has run.
  bool is_guard() const { return linker_name.starts_with("_ZGV"); }
};

class Image {
 public:
  void read(void* module);
  void read_module_at(const void* code);

  const std::vector<Symbol>& symbols() const { return symbols_; }
  // The function or the host's variable at an address, or null.
  const Symbol* symbol_at(Address address) const;
  // The unchecked copy of a run_checked function, or 0 if the module has none.
  Address unchecked_twin_of(Address function) const;
  bool holds(Address address) const { return loaded_.holds(address); }
  Span span() const { return loaded_; }
  bool has_thread_variables() const { return thread_module_ != 0; }
  // A counted copy's table of them.
  Span instructions() const { return instructions_; }
  // Literals, and constants of the host and of the GPU.
  bool is_read_only(Address address) const;
  // Where the calling thread's copies of the __shared__ variables are.
  Address thread_variables() const;
  // Its copy of the dynamic shared memory; 0 if the module uses none.
  Address dynamic_shared() const;

  // Of the call that returns to `address`.
  Site site_of(const void* address) const {
    return static_cast<Site>(address_of(address) - loaded_.start - 1);
  }
  Address address_of_site(Site site) const { return loaded_.start + site; }
  // Where in the module the calling host thread is.
  Frames frames() const;

 private:
  Span loaded_, instructions_;
  std::size_t thread_module_ = 0;
  std::vector<Symbol> symbols_;
  std::map<Address, std::size_t> symbols_by_start_;  // those that symbol_at finds
  std::vector<Span> read_only_;
  std::optional<std::size_t> dynamic_shared_offset_;
};

}  // namespace gpulab::emulator
