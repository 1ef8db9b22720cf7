// Each thread takes the next piece from a shared counter until none is left, so a slow piece holds
// up no other. The first exception moves the counter to the end.
#include "base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <thread>
#include <vector>

#include "base/control_group.hpp"
#include "base/interrupt.hpp"

namespace gpulab {

int usable_cores() {
  static const int cores = [] {
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : static_cast<int>(std::thread::hardware_concurrency());
    return std::max(1, static_cast<int>(std::min<double>(count, std::ceil(group_limits().cores))));
  }();
  return cores;
}

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& work, int threads) {
  std::atomic<std::size_t> next{0};
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const auto take_pieces = [&] {
    try {
      for (std::size_t begin = next.fetch_add(grain); begin < count;
           begin = next.fetch_add(grain)) {
        throw_if_interrupted();
        work(begin, std::min(begin + grain, count));
      }
    } catch (...) {
      const std::lock_guard lock(failure_mutex);
      if (!failure) failure = std::current_exception();
      next = count;
    }
  };
  {
    const std::size_t wanted =
        std::min(static_cast<std::size_t>(threads), (count + grain - 1) / grain);
    std::vector<std::jthread> helpers;
    for (std::size_t t = 1; t < wanted; ++t) helpers.emplace_back(take_pieces);
    take_pieces();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gpulab
