#include "emulator/counters/overlap.hpp"

namespace gpulab::emulator {

void Overlap::add(Sort sort, const Queued& work, double amount, double& credit) {
  constexpr std::size_t most_remembered = 100'000;
  const Sort other = sort == Sort::kernel ? Sort::copy : Sort::kernel;
  bool overlaps = false;
  for (auto& [queue, theirs] : queues_[{work.device, other}]) {
    overlaps |= !work.follows(theirs.newest);
    for (auto& lone = theirs.lone; !lone.empty() && !work.follows(lone.back().stamp);
         lone.pop_back())
      *lone.back().credit += lone.back().amount;
  }
  Recent& own = queues_[{work.device, sort}][work.queue];
  own.newest = work.stamp;
  if (overlaps) {
    credit += amount;
    return;
  }
  own.lone.push_back({.stamp = work.stamp, .amount = amount, .credit = &credit});
  if (own.lone.size() > most_remembered) own.lone.pop_front();
}

}  // namespace gpulab::emulator
