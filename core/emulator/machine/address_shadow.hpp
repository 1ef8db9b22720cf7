// A shadow for the host's threads and for directives. They may share any memory at all, a stack
// too, so it goes by address and not by buffer.
#pragma once

#include <unordered_map>

#include "emulator/machine/shadow.hpp"

namespace gpulab::emulator {

// One access. An iteration is one moment, so here a moment cannot stand for the line as well.
struct Footprint {
  Moment moment = 0;
  std::uint32_t site : 29 = 0, writes : 1 = 0, is_atomic : 1 = 0, is_copy : 1 = 0;
};

// The last plain write, and two of the reads and atomics since.
struct Footprints {
  Footprint write, first_use, second_use;
};

class AddressShadow {
 public:
  // Calls visit(cell, address) for the cells of a range.
  template <class Visit>
  void each(Span range, Visit visit) {
    for_parts(range, [&](Address base, std::size_t offset, std::size_t bytes) {
      part_at(base).each(offset, bytes,
                         [&](Footprints& cell, std::size_t at) { visit(cell, base + at); });
    });
  }

  // The same, but only where there are cells already, and with visit(cell, span). A cell at an edge
  // may reach beyond the range; the span does not.
  template <class Visit>
  void each_existing(Span range, Visit visit) {
    for_parts(range, [&](Address base, std::size_t offset, std::size_t bytes) {
      const auto found = parts_.find(base);
      if (found == parts_.end()) return;
      found->second.each_existing(offset, bytes,
                                  [&](Footprints& cell, std::size_t at, std::size_t width) {
                                    visit(cell, Span{base + at, width});
                                  });
    });
  }

  Footprint last_write_at(Address address) {
    Footprint write;
    each_existing({address, 1}, [&](const Footprints& cell, Span) { write = cell.write; });
    return write;
  }

  // For memory that is given up, and whose next user has nothing to do with the last.
  void forget(Span range) {
    for_parts(range, [&](Address base, std::size_t offset, std::size_t bytes) {
      if (const auto found = parts_.find(base); found != parts_.end())
        found->second.forget(offset, bytes);
    });
  }

 private:
  using Part = ShadowOf<Footprints>;
  static constexpr std::size_t part_bytes = 16 << 20;

  template <class Visit>
  static void for_parts(Span range, Visit visit) {
    for (Address at = range.start; at < range.end();) {
      const std::size_t offset = at % part_bytes,
                        bytes = std::min(range.end() - at, part_bytes - offset);
      visit(at - offset, offset, bytes);
      at += bytes;
    }
  }

  Part& part_at(Address base) {
    auto& [known_base, part] = recent_[base / part_bytes % recent_.size()];
    if (!part || known_base != base) part = &parts_.try_emplace(base, part_bytes).first->second;
    known_base = base;
    return *part;
  }

  std::unordered_map<Address, Part> parts_;
  std::array<std::pair<Address, Part*>, 64> recent_ = {};
};

}  // namespace gpulab::emulator
