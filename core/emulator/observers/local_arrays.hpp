// The arrays that each thread of the running block has declared for itself. They lie on its stack,
// with unused room on both sides, so an access to that room is an overrun.
#pragma once

#include <gpulab/emulator/parts/engine.h>

#include "emulator/observers/position.hpp"

namespace gpulab::emulator {

struct LocalArray {
  const char* name = nullptr;
  Span span = {};
  std::size_t element_bytes = 0;
  std::uint64_t barriers_before = 0;  // that its block had passed when it was declared

  evidence::Location location_of(Address address) const {
    return {.buffer = {.space = Space::local,
                       .origin = Origin::variable,
                       .bytes = span.bytes,
                       .name = name,
                       .element_bytes = element_bytes},
            .offset = static_cast<std::int64_t>(address - span.start)};
  }
};

class LocalArrays {
 public:
  explicit LocalArrays(const Position& position) : position_(position) {}

  void add(const LocalArray& array) {
    by_thread_.resize(static_cast<std::size_t>(position_.block.count()));
    by_thread_[position_.thread].push_back(array);
  }
  void remove_last() { by_thread_[position_.thread].pop_back(); }
  using ByThread = std::vector<std::vector<LocalArray>>;
  ByThread exchange(ByThread others) { return std::exchange(by_thread_, std::move(others)); }
  bool any_declared() const { return !by_thread_.empty(); }

  // The running thread's array that the address is in or next to, or null.
  const LocalArray* near(Address address) const {
    constexpr std::size_t margin = gpulab_emulator::local_array_margin;
    for (const LocalArray& array : by_thread_[position_.thread]) {
      if (Span{array.span.start - margin, array.span.bytes + 2 * margin}.holds(address))
        return &array;
    }
    return nullptr;
  }

 private:
  const Position& position_;
  ByThread by_thread_;
};

}  // namespace gpulab::emulator
