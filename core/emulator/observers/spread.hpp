// How a launch's accesses to memory fall to its threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace gpulab::emulator {

struct Spread {
  double accesses = 0, busiest_threads_accesses = 0;
};

// `so_far` is how many accesses the launch has made.
class SpreadWatch {
 public:
  explicit SpreadWatch(std::size_t threads_in_a_block) : by_thread_(threads_in_a_block) {}

  void leave_thread(std::uint32_t thread, std::int64_t so_far) {
    by_thread_[thread] += so_far - std::exchange(credited_, so_far);
  }
  void end_block() {
    for (std::int64_t& accesses : by_thread_)
      busiest_ = std::max(busiest_, std::exchange(accesses, 0));
    if (++blocks_ == 1) in_first_block_ = credited_;
  }

  // The first block stands for no other, since it is often the one that does what is not shared.
  Spread scaled_to(std::int64_t blocks) const {
    const double others = static_cast<double>(std::max(blocks, blocks_) - 1) /
                          static_cast<double>(std::max<std::int64_t>(blocks_ - 1, 1));
    return {.accesses = static_cast<double>(in_first_block_) +
                        others * static_cast<double>(credited_ - in_first_block_),
            .busiest_threads_accesses = static_cast<double>(busiest_)};
  }

 private:
  std::vector<std::int64_t> by_thread_;  // of the running block
  std::int64_t credited_ = 0, busiest_ = 0, in_first_block_ = 0, blocks_ = 0;
};

}  // namespace gpulab::emulator
