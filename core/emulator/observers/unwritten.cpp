#include "emulator/observers/unwritten.hpp"

namespace gpulab::emulator {
namespace {

// A struct may be copied whole, with its padding and with fields that nothing uses.
bool is_partly_written_struct(const Touch& touch) {
  constexpr std::size_t word = 4, widest_scalar = 8;
  if (touch.bytes <= widest_scalar) return false;
  for (std::size_t at = 0; at + word <= touch.bytes; at += word) {
    if (!holds_poison(touch.address + at, word)) return true;
  }
  return false;
}

}  // namespace

bool UnwrittenReads::shadow_shows_no_write(Region& region, const Touch& touch,
                                           Moment block_start) const {
  const bool shared = region.space == Space::shared;
  // Only there does every write pass through the shadow.
  const bool is_tracked = region.space == Space::device && region.origin == Origin::allocated &&
                          !region.has_unseen_writes;
  if (!shared && !is_tracked) return false;
  bool written = false;
  region.shadow.each(touch.address - region.start, touch.bytes, [&](const Cell& cell, std::size_t) {
    const Moment moment = cell.write().moment;
    const bool is_old =
        shared ? moment < block_start : machine_.history.kind_at(moment) == AccessKind::allocation;
    written |= !is_old || cell.has_atomic_use();
  });
  return !written;
}

// One or two bytes of real data often look like poison, so for those the shadow is asked too.
void UnwrittenReads::check(Region& region, const Touch& touch, Moment block_start) {
  if (reported_) return;
  const bool is_unwritten =
      touch.bytes >= 4
          ? holds_poison(touch.address, touch.bytes)
          : starts_like_poison(touch.address) && shadow_shows_no_write(region, touch, block_start);
  if (is_unwritten && !is_partly_written_struct(touch))
    report(touch, region.location_of(touch.address), false);
}

void UnwrittenReads::report(const Touch& touch, const evidence::Location& location,
                            bool after_barrier) {
  if (std::exchange(reported_, true)) return;
  machine_.witness(evidence::UnwrittenRead{
      .access = touch.by(position_), .location = location, .after_barrier = after_barrier});
}

}  // namespace gpulab::emulator
