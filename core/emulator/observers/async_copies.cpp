#include "emulator/observers/async_copies.hpp"

#include <gpulab/internal/poison.hpp>

namespace gpulab::emulator {

void AsyncCopies::start(const void* return_address, Address to, Span from) {
  OfThread& own = by_thread_[position_.thread];
  own.copies.push_back({.return_address = return_address,
                        .to = to,
                        .data = {bytes_at(from.start), bytes_at(from.end())},
                        .batch = own.batches});
  destinations_[to] = {from.bytes, return_address};
  fill_with_poison(to, from.bytes, gpulab_detail::float_poison);
}

std::optional<AsyncCopy> AsyncCopies::take_finished(std::size_t batches_left) {
  OfThread& own = by_thread_[position_.thread];
  if (own.copies.empty() || own.copies.front().batch + batches_left >= own.batches)
    return std::nullopt;
  AsyncCopy oldest = std::move(own.copies.front());
  own.copies.pop_front();
  destinations_.erase(oldest.to);
  return oldest;
}

const void* AsyncCopies::filling(Address address) const {
  const auto above = destinations_.upper_bound(address);
  if (above == destinations_.begin()) return nullptr;
  const auto& [start, destination] = *std::prev(above);
  return Span{start, destination.bytes}.holds(address) ? destination.return_address : nullptr;
}

void AsyncCopies::land_all() {
  for (const auto& [thread, own] : std::exchange(by_thread_, {})) {
    for (const AsyncCopy& copy : own.copies) copy.land();
  }
  destinations_.clear();
}

}  // namespace gpulab::emulator
