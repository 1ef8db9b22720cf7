// Which copies may run beside a kernel: those that nothing puts before or after it.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "evidence/events/tally.hpp"

namespace gpulab::emulator {

// A copy or a kernel, as it is queued.
struct Queued {
  int device = 0;
  std::int64_t queue = 0;
  std::uint32_t stamp = 0;
  // Whether one with an earlier stamp is sure to end before this one starts.
  std::function<bool(std::uint32_t)> follows;
};

class Overlap {
 public:
  void add_kernel(const Queued& kernel);
  // `line` must outlive this. It is credited with the bytes that overlap, now or later.
  void add_copy(const Queued& copy, double bytes, evidence::CopyTally& line);

 private:
  struct LoneCopy {
    std::uint32_t stamp = 0;
    double bytes = 0;
    evidence::CopyTally* line = nullptr;
  };
  // A queue is in order, so only its newest work can be under way when other work starts.
  struct Recent {
    std::optional<std::uint32_t> kernel = {};
    std::deque<LoneCopy> copies = {};  // that no kernel has overlapped yet
  };

  std::map<int, std::map<std::int64_t, Recent>> queues_;  // by device
};

}  // namespace gpulab::emulator
