#include "emulator/counters/overlap.hpp"

namespace gpulab::emulator {

void Overlap::add_kernel(const Queued& kernel) {
  for (auto& [queue, recent] : queues_[kernel.device]) {
    for (auto& copies = recent.copies; !copies.empty() && !kernel.follows(copies.back().stamp);
         copies.pop_back())
      copies.back().line->overlapping_bytes += copies.back().bytes;
  }
  queues_[kernel.device][kernel.queue].kernel = kernel.stamp;
}

void Overlap::add_copy(const Queued& copy, double bytes, evidence::CopyTally& line) {
  constexpr std::size_t most_remembered = 100'000;
  for (const auto& [queue, recent] : queues_[copy.device]) {
    if (!recent.kernel || copy.follows(*recent.kernel)) continue;
    line.overlapping_bytes += bytes;
    return;
  }
  auto& copies = queues_[copy.device][copy.queue].copies;
  copies.push_back({.stamp = copy.stamp, .bytes = bytes, .line = &line});
  if (copies.size() > most_remembered) copies.pop_front();
}

}  // namespace gpulab::emulator
