// Notices programs other than our worker on the GPUs that are being timed.
#pragma once

#include <set>

#include "base/clock.hpp"
#include "base/translation.hpp"
#include "machine/machine.hpp"

namespace gpulab {

inline constexpr const char* another_program_text = msgid("another program was on the GPU");

bool is_under_load(const Gpu& gpu);
// `workers` is how many processes of our own are on each: 0 or 1.
bool has_others(const Gpu& gpu, std::size_t workers);
// Waits a little for others to leave, and returns whether they have. After a wait in vain there is
// no other until the GPUs have been seen free.
bool await_alone(const std::vector<Gpu>& gpus, std::size_t workers);

// Once our own load has faded. It waits no longer than that.
bool has_been_left_alone(const std::vector<Gpu>& gpus, std::size_t workers);

// For as long as one worker runs. Its id is not known inside a container, so processes are counted.
class GpuWatch {
 public:
  explicit GpuWatch(std::vector<Gpu> gpus) : gpus_(std::move(gpus)), seen_(gpus_.size()) {}

  // Cheap enough for the gap between any two calls.
  void look();
  // At the end, with the worker idle.
  bool has_seen_others();

 private:
  void look_now();

  std::vector<Gpu> gpus_;
  std::vector<std::set<unsigned>> seen_;  // for each GPU
  bool has_seen_two_ = false;
  Stopwatch since_look_;
};

}  // namespace gpulab
