#include "emulator/observers/races.hpp"

#include <cstring>

#include "emulator/observers/transfers.hpp"

namespace gpulab::emulator {
namespace {

// `read` is a read, and `other` is not.
Conflict conflict_with_read(AccessKind read, AccessKind other, Distance distance) {
  if (read == AccessKind::read) {
    // CUDA's guide itself reads the old value plainly before a loop of atomicCAS.
    if (other == AccessKind::atomic_compare) return Conflict::none;
    const bool keeps_one_value =
        other == AccessKind::atomic_choice || other == AccessKind::atomic_exchange;
    return keeps_one_value ? Conflict::may_be_meant : Conflict::race;
  }
  // Volatile is how a thread polls a flag. Within a warp it is how old code counts on lanes that
  // run in step, which they no longer do.
  if (other == AccessKind::signal)
    return distance == Distance::same_warp ? Conflict::race : Conflict::none;
  if (evidence::is_atomic(other)) return Conflict::none;
  const bool is_flag_without_fence =
      other == AccessKind::volatile_write && distance == Distance::other_block;
  return is_flag_without_fence ? Conflict::may_be_meant : Conflict::race;
}

}  // namespace

Conflict conflict_between(AccessKind earlier, AccessKind later, Distance distance) {
  if (is_read(earlier) && is_read(later)) return Conflict::none;
  if (evidence::is_atomic(earlier) && evidence::is_atomic(later)) return Conflict::none;
  if (distance == Distance::other_operation) return Conflict::race;
  if (is_read(earlier)) return conflict_with_read(earlier, later, distance);
  if (is_read(later)) return conflict_with_read(later, earlier, distance);
  return is_plain_write(earlier) && is_plain_write(later) ? Conflict::unless_same_value
                                                          : Conflict::race;
}

Distance RaceDetector::distance_to(Stamp earlier) const {
  if (!order_.is_of_this_launch(earlier)) return Distance::other_operation;
  if (!order_.is_of_this_block(earlier)) return Distance::other_block;
  return warp_of(earlier.thread) == warp_of(position_.thread) ? Distance::same_warp
                                                              : Distance::same_block;
}

RaceDetector::Clash RaceDetector::clash_with(Stamp earlier, AccessKind kind, bool shared) const {
  if (order_.is_plainly_before(earlier, shared)) return {};
  const Conflict conflict =
      conflict_between(machine_.history.kind_at(earlier.moment), kind, distance_to(earlier));
  if (conflict == Conflict::none || order_.is_before(earlier, shared)) return {};
  return {.conflict = conflict, .earlier = earlier};
}

RaceDetector::Clash RaceDetector::worst_clash_in(const Cell& cell, AccessKind kind,
                                                 bool shared) const {
  Clash worst = clash_with(cell.write(), kind, shared);
  const bool may_repeat_a_store = worst.conflict == Conflict::unless_same_value;
  // An atomic comes after those whose result it has seen. So the block that takes the last ticket
  // may reset the counter. A plain read is most likely of a total that is not complete.
  const bool has_seen_atomics = is_plain_write(kind) && is_atomic(cell.second_use().moment) &&
                                cell.second_use().moment >= cell.first_use().moment &&
                                order_.is_of_this_block(cell.second_use()) &&
                                order_.is_plainly_before(cell.second_use(), shared);
  for (const Stamp use : {cell.first_use(), cell.second_use()}) {
    // A read that came after that store gets the same value, whichever of the two it sees.
    if (may_repeat_a_store && !is_atomic(use.moment) && order_.is_of_this_launch(use)) continue;
    if (has_seen_atomics && is_atomic(use.moment) && order_.is_of_this_launch(use)) continue;
    const Clash clash = clash_with(use, kind, shared);
    if (clash.conflict > worst.conflict) worst = clash;
  }
  return worst;
}

void RaceDetector::check(Region& region, const Touch& touch, Moment moment) {
  const bool shared = region.space == Space::shared;
  const Stamp stamp{.moment = moment, .thread = position_.thread};
  Clash worst;
  region.shadow.each(touch.address - region.start, touch.bytes, [&](Cell& cell, std::size_t) {
    const Clash clash = worst_clash_in(cell, touch.kind, shared);
    if (clash.conflict > worst.conflict) worst = clash;
    if (is_plain_write(touch.kind)) {
      cell.set_write(stamp);
    } else if (order_.is_plainly_before(cell.first_use(), shared)) {
      cell.set_first_use(stamp);
    } else {
      cell.set_second_use(stamp);
    }
  });
  if (evidence::is_atomic(touch.kind) &&
      racing_read_ == std::pair{touch.address, position_.thread}) {
    machine_.witness(evidence::PeekBeforeAtomic{.frames = {touch.site}});
    racing_read_.reset();
  }
  if (worst.conflict == Conflict::none) return;
  if (is_plain_write(touch.kind) && racing_read_ == std::pair{touch.address, position_.thread}) {
    machine_.witness(evidence::LostUpdate{.frames = {touch.site}});
    racing_read_.reset();
  }
  if (worst.conflict != Conflict::unless_same_value || touch.bytes > sizeof pending_->old_value) {
    report(region, touch, worst);
    return;
  }
  pending_ = {.region = &region, .touch = touch, .earlier = worst.earlier};
  std::memcpy(pending_->old_value.data(), bytes_at(touch.address), touch.bytes);
}

void RaceDetector::judge_pending_store() {
  const PendingStore store = *std::exchange(pending_, std::nullopt);
  if (std::memcmp(store.old_value.data(), bytes_at(store.touch.address), store.touch.bytes) != 0) {
    report(*store.region, store.touch, {.conflict = Conflict::race, .earlier = store.earlier});
  } else if (store.region->space != Space::shared && !reported_.repeated) {
    note_repeated_store(store);
  }
}

// At one address that is a flag. At a second it shows that threads do each other's work.
void RaceDetector::note_repeated_store(const PendingStore& store) {
  if (!first_repeated_) {
    first_repeated_ = {.later = store.touch.by(position_),
                       .earlier = access_at(store.earlier),
                       .location = store.region->location_of(store.touch.address)};
  } else if (store.region->location_of(store.touch.address).offset !=
             first_repeated_->location.offset) {
    machine_.witness(*first_repeated_);
    reported_.repeated = true;
  }
}

evidence::Access RaceDetector::access_at(Stamp stamp) const {
  evidence::ThreadId thread = position_.id_of(stamp.thread);
  thread.block_number = order_.block_of(stamp);
  return {.frames = position_.frames_at(machine_.history.site_at(stamp.moment)),
          .kind = machine_.history.kind_at(stamp.moment),
          .thread = thread};
}

// As in a search that stops once any thread has found its key. Code that counts on a warp's running
// in step uses many addresses.
bool RaceDetector::is_one_flag(const Region& region, const Touch& touch, Stamp earlier) {
  const std::array kinds{machine_.history.kind_at(earlier.moment), touch.kind};
  const bool is_polled = std::ranges::count(kinds, AccessKind::volatile_read) == 1 &&
                         std::ranges::count(kinds, AccessKind::volatile_write) == 1;
  if (!is_polled || region.space == Space::shared || !order_.is_of_this_block(earlier))
    return false;
  if (!flag_) flag_ = touch.address;
  return flag_ == touch.address;
}

void RaceDetector::report(const Region& region, const Touch& touch, const Clash& clash) {
  const Stamp earlier = clash.earlier;
  const Distance distance = distance_to(earlier);
  const bool may_be_meant = clash.conflict == Conflict::may_be_meant;
  bool* reported = region.space == Space::shared ? &reported_.shared : &reported_.global;
  const bool is_flag = is_one_flag(region, touch, earlier);
  if (is_flag) reported = &reported_.flag;
  if (may_be_meant) reported = &reported_.may_be_meant;
  if (distance == Distance::other_operation) reported = &reported_.unordered;
  if (std::exchange(*reported, true)) return;
  if (distance == Distance::other_operation) {
    machine_.witness(
        unordered(machine_, region.location_of(touch.address), earlier.moment, touch.kind));
    return;
  }
  if (is_read(touch.kind)) racing_read_ = {touch.address, position_.thread};
  machine_.witness(
      evidence::Race{.later = touch.by(position_),
                     .earlier = access_at(earlier),
                     .location = region.location_of(touch.address),
                     .may_be_meant = may_be_meant,
                     .is_on_one_flag = is_flag,
                     .across_shuffle = distance == Distance::same_warp &&
                                       earlier.moment < last_shuffles_[warp_of(earlier.thread)],
                     .across_fence = earlier.moment < last_fence_});
}

}  // namespace gpulab::emulator
