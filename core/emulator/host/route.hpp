// What a thread remembers of a stretch of memory, so that its next access there needs no search.
#pragma once

#include "emulator/host/scope.hpp"
#include "emulator/machine/address_shadow.hpp"

namespace gpulab::emulator {

struct Mapping;

struct Route {
  Span span = {};
  std::uint32_t generation = 0;     // of the runtime's, for which it holds
  AddressShadow* shadow = nullptr;  // null if accesses here need no look
  Address shift = 0;                // from an address to that of its cell
  Moment born = 0;                  // older footprints are of other data
  std::size_t first_scope = 0;      // the outermost whose iterations share it
  const Item* item = nullptr;       // if a clause has made it private
  Site made_private = 0;
  Mapping* mapping = nullptr;
  bool may_be_unset = false, is_output = false, has_lost_value = false;
};

// An instruction nearly always goes where it went last time.
class Routes {
 public:
  Route& likely(const void* return_address) { return routes_[hints_[slot_of(return_address)]]; }

  Route* find(const void* return_address, Span access, std::uint32_t generation) {
    for (std::size_t r = 0; r < routes_.size(); ++r) {
      if (routes_[r].generation != generation || !routes_[r].span.covers(access)) continue;
      hints_[slot_of(return_address)] = static_cast<std::uint8_t>(r);
      return &routes_[r];
    }
    return nullptr;
  }

  Route& add(const void* return_address, const Route& route) {
    next_ = (next_ + 1) % routes_.size();
    hints_[slot_of(return_address)] = static_cast<std::uint8_t>(next_);
    return routes_[next_] = route;
  }

 private:
  static constexpr std::size_t slots = 1024;
  static std::size_t slot_of(const void* return_address) {
    return address_of(return_address) / 4 % slots;
  }

  std::array<Route, 24> routes_ = {};
  std::array<std::uint8_t, slots> hints_ = {};
  std::size_t next_ = 0;
};

}  // namespace gpulab::emulator
