// Which copies may run beside a kernel: those that nothing puts before or after it.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>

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
  enum class Sort : std::uint8_t { kernel, copy };

  // `amount` is added to `credit` if one of the other sort may run beside this one, be it queued
  // earlier or later. So `credit` must outlive this.
  void add(Sort sort, const Queued& work, double amount, double& credit);

 private:
  struct Lone {
    std::uint32_t stamp = 0;
    double amount = 0;
    double* credit = nullptr;
  };
  // A queue is in order, so if any of its work can be under way when other work starts, its newest
  // can.
  struct Recent {
    std::uint32_t newest = 0;
    std::deque<Lone> lone = {};  // that nothing has overlapped yet
  };

  std::map<std::pair<int, Sort>, std::map<std::int64_t, Recent>> queues_;  // by device
};

}  // namespace gpulab::emulator
