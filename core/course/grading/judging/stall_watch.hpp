// Notices when this process stands still, as under `scontrol suspend` or heavy swapping.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace gpulab {

class StallWatch {
 public:
  StallWatch();
  bool has_stalled() const;

 private:
  using Clock = std::chrono::steady_clock;
  std::atomic<Clock::time_point> last_tick_ = Clock::now();
  std::atomic<bool> stalled_ = false;
  std::jthread ticker_;
};

}  // namespace gpulab
