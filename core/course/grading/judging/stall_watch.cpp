#include "course/grading/judging/stall_watch.hpp"

namespace gpulab {

StallWatch::StallWatch()
    : ticker_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          std::this_thread::sleep_for(std::chrono::milliseconds(50));
          stalled_ = has_stalled();
          last_tick_ = Clock::now();
        }
      }) {}

// The caller may wake before the ticker does.
bool StallWatch::has_stalled() const {
  constexpr std::chrono::milliseconds longest_gap{750};
  return Clock::now() - last_tick_.load() > longest_gap || stalled_;
}

}  // namespace gpulab
