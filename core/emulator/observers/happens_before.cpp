#include "emulator/observers/happens_before.hpp"

namespace gpulab::emulator {
namespace {

template <class Acquired>
void merge_acquired(Acquired& into, const Acquired& other) {
  for (const auto& [flag, seen] : other) into[flag] = std::max(into[flag], seen);
}

}  // namespace

HappensBefore::HappensBefore(const History& history, const Order& order, const VectorClock& clock,
                             const Position& position)
    : history_(history),
      order_(order),
      clock_(clock),
      position_(position),
      launch_start_(history.now()),
      first_unfinished_(order.first_unfinished(clock)) {}

Moment HappensBefore::synchronize() {
  last_synchronization_ = history_.now();
  return last_synchronization_;
}

void HappensBefore::begin_block() {
  block_start_ = last_barrier_ = synchronize();
  block_starts_.push_back({.moment = block_start_, .number = position_.block_number});
  fences_.clear();
  acquired_.clear();
  block_acquired_.clear();
  block_published_.reset();
  fenced_since_barrier_ = false;
}

// Past a barrier any thread may raise the flag for what the others have fenced, and all know what
// one has acquired.
void HappensBefore::pass_barrier() {
  last_barrier_ = synchronize();
  for (const auto& [thread, acquired] : acquired_) merge_acquired(block_acquired_, acquired);
  acquired_.clear();
  if (!fenced_since_barrier_) return;
  fenced_since_barrier_ = false;
  block_published_ = std::make_shared<Published>(Published{
      .block = position_.block_number, .of_block = last_barrier_, .acquired = block_acquired_});
}

void HappensBefore::pass_grid_barrier() {
  // Unless another stream's work is under way, the quick test can take it in.
  if (first_unfinished_ >= std::max(launch_start_, grid_barrier_))
    first_unfinished_ = history_.now();
  grid_barrier_ = synchronize();
}

void HappensBefore::sync_warp(std::uint32_t warp, unsigned lanes) {
  warp_synced_.resize(most_threads_in_a_block);
  const Moment now = synchronize();
  LaneMoments known{};
  Acquired acquired;
  for (std::uint32_t lane = 0; lane < lanes_in_a_warp; ++lane) {
    if (!has_lane(lanes, lane)) continue;
    const std::uint32_t thread = warp * lanes_in_a_warp + lane;
    std::ranges::transform(known, warp_synced_[thread], known.begin(), std::ranges::max);
    known[lane] = now;
    if (acquired_.contains(thread)) merge_acquired(acquired, acquired_[thread]);
  }
  for (std::uint32_t lane = 0; lane < lanes_in_a_warp; ++lane) {
    if (!has_lane(lanes, lane)) continue;
    warp_synced_[warp * lanes_in_a_warp + lane] = known;
    if (!acquired.empty()) acquired_[warp * lanes_in_a_warp + lane] = acquired;
  }
}

HappensBefore::Acquired HappensBefore::acquired_by_thread() const {
  Acquired acquired = block_acquired_;
  if (const auto own = acquired_.find(position_.thread); own != acquired_.end())
    merge_acquired(acquired, own->second);
  return acquired;
}

// A fence publishes all that is before the thread, and not only its own accesses.
void HappensBefore::fence() {
  Published published{.block = position_.block_number,
                      .of_block = last_barrier_,
                      .warp = warp_of(position_.thread),
                      .acquired = acquired_by_thread()};
  if (!warp_synced_.empty()) published.of_lanes = warp_synced_[position_.thread];
  published.of_lanes[lane_of(position_.thread)] = synchronize();
  fences_[position_.thread] = std::make_shared<Published>(std::move(published));
  fenced_since_barrier_ = true;
}

void HappensBefore::release(Address address) {
  const auto own = fences_.find(position_.thread);
  for (const auto& published : {own == fences_.end() ? nullptr : own->second, block_published_}) {
    if (!published) continue;
    Flag& flag = flags_[address];
    std::vector<Release>& releases = flag.by_block[published->block];
    if (!releases.empty() && releases.back().published == published) continue;
    releases.push_back({.number = flag.releases++, .published = published});
    if (published->acquired.size() > published->acquired.count(&flag))
      flag.relays.push_back(releases.back());
  }
}

// CUDA's own examples put no fence on the reader's side, so none is asked for.
void HappensBefore::acquire(Address address) {
  if (const auto flag = flags_.find(address); flag != flags_.end())
    acquired_[position_.thread][&flag->second] = flag->second.releases;
}

// Follows the flags that the thread has read, and those that their writers had.
bool HappensBefore::came_through_a_flag(Stamp earlier) const {
  const std::uint64_t block = block_of(earlier);
  const auto covers = [&](const Published& published) {
    if (earlier.moment < published.of_block) return true;
    return warp_of(earlier.thread) == published.warp &&
           earlier.moment < published.of_lanes[lane_of(earlier.thread)];
  };
  Acquired to_search = acquired_by_thread(), searched;
  while (!to_search.empty()) {
    const auto [flag, seen] = *to_search.begin();
    to_search.erase(to_search.begin());
    if (searched[flag] >= seen) continue;
    searched[flag] = seen;
    if (const auto releases = flag->by_block.find(block); releases != flag->by_block.end()) {
      for (const Release& release : releases->second) {
        if (release.number < seen && covers(*release.published)) return true;
      }
    }
    for (const Release& relay : flag->relays) {
      if (relay.number < seen) merge_acquired(to_search, relay.published->acquired);
    }
  }
  return false;
}

bool HappensBefore::is_before(Stamp earlier, bool in_shared_memory) const {
  if (is_plainly_before(earlier, in_shared_memory)) return true;
  if (!is_of_this_launch(earlier)) return order_.has_ended(order_.op_at(earlier.moment), clock_);
  if (earlier.moment < grid_barrier_) return true;
  if (is_of_this_block(earlier)) {
    if (earlier.moment <
        std::min(arrived_[warp_of(earlier.thread)], waited_[warp_of(position_.thread)]))
      return true;
    const bool same_warp = warp_of(earlier.thread) == warp_of(position_.thread);
    if (same_warp && !warp_synced_.empty() &&
        earlier.moment < warp_synced_[position_.thread][lane_of(earlier.thread)])
      return true;
  } else if (has_gaps_ && !flags_.empty()) {
    return true;  // the chain of flags may lead through a block that was not checked
  }
  return !flags_.empty() && came_through_a_flag(earlier);
}

std::uint64_t HappensBefore::block_of(Stamp stamp) const {
  return std::prev(std::ranges::upper_bound(block_starts_, stamp.moment, {}, &BlockStart::moment))
      ->number;
}

}  // namespace gpulab::emulator
