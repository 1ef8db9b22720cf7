// When things happened in a call.
//
// Checked code runs one thread at a time, so a counter orders all of it. The counter's value is a
// moment. A new one is taken for each instruction that touches memory, but only the first time
// since the last barrier or other synchronization: no question of order can tell its later runs
// apart. So a moment also stands for a line and a kind of access, and the shadow need hold neither.
#pragma once

#include <vector>

#include "emulator/machine/address.hpp"
#include "evidence/parts.hpp"

namespace gpulab::emulator {

// Odd for an atomic access. 0 is before everything.
using Moment = std::uint32_t;

constexpr bool is_atomic(Moment moment) { return moment % 2 == 1; }

class History {
 public:
  // All that has been recorded is before this, and all that will be is not.
  Moment now() const { return static_cast<Moment>(2 * entries_.size()); }

  Moment record(Site site, evidence::AccessKind kind) {
    const Moment moment = now() + (evidence::is_atomic(kind) ? 1 : 0);
    entries_.push_back({site, kind});
    return moment;
  }

  Site site_at(Moment moment) const { return entries_[moment / 2].site; }
  evidence::AccessKind kind_at(Moment moment) const { return entries_[moment / 2].kind; }

 private:
  struct Entry {
    Site site = 0;
    evidence::AccessKind kind = evidence::AccessKind::allocation;
  };

  std::vector<Entry> entries_{1};
};

}  // namespace gpulab::emulator
