#include "emulator/executor/collectives.hpp"

#include <gpulab/internal/poison.hpp>

#include "emulator/executor/matrix_product.hpp"
#include "emulator/observers/position.hpp"

namespace gpulab::emulator {
namespace {

// For a ballot, a match or __activemask: the lanes that count for this one.
unsigned lanes_counted_by(const Thread& self, std::span<const Thread> warp, unsigned lanes) {
  unsigned counted = 0;
  for (std::uint32_t lane = 0; lane < warp.size(); ++lane) {
    if (self.collective == Collective::ballot && warp[lane].value == 0) continue;
    if (self.collective == Collective::match && warp[lane].value != self.value) continue;
    counted |= 1U << lane;
  }
  return counted & lanes;
}

}  // namespace

unsigned partners_of(const Thread& lane, std::span<const Thread> warp) {
  unsigned lanes = 0;
  for (std::uint32_t number = 0; number < warp.size(); ++number) {
    const Thread& other = warp[number];
    // __activemask has no mask, and takes whoever is at the same instruction.
    const bool same_call =
        lane.collective == Collective::active ? other.site == lane.site : other.mask == lane.mask;
    if (other.state == Thread::State::at_collective && other.collective == lane.collective &&
        same_call) {
      lanes |= 1U << number;
    } else if (has_lane(lane.mask, number) && other.state != Thread::State::done) {
      return 0;
    }
  }
  return lanes;
}

unsigned complete_collective(std::span<Thread> warp, unsigned lanes) {
  const bool is_product =
      warp[static_cast<std::size_t>(std::countr_zero(lanes))].collective == Collective::multiply;
  if (is_product && lanes == ~0U) multiply_in_warp(warp);
  constexpr std::uint64_t undefined = gpulab_detail::poison * 0x1'0000'0001ULL;
  std::array<std::uint64_t, lanes_in_a_warp> results{};
  unsigned from_idle_lanes = 0;
  for (std::uint32_t lane = 0; lane < warp.size(); ++lane) {
    const Thread& thread = warp[lane];
    if (!has_lane(lanes, lane) || thread.collective == Collective::sync) continue;
    if (thread.collective != Collective::shuffle) {
      results[lane] = lanes_counted_by(thread, warp, lanes);
    } else if (has_lane(lanes, thread.source_lane)) {
      results[lane] = warp[thread.source_lane].value;
    } else {
      results[lane] = undefined;
      from_idle_lanes |= 1U << lane;
    }
  }
  for (std::uint32_t lane = 0; lane < warp.size(); ++lane) {
    if (!has_lane(lanes, lane)) continue;
    warp[lane].value = results[lane];
    warp[lane].state = Thread::State::ready;
  }
  return from_idle_lanes;
}

}  // namespace gpulab::emulator
