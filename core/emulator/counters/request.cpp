#include "emulator/counters/request.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t bank_count = 32, word_bytes = 4;

// Each bank serves one word at a time.
int bank_conflict_ways(const WarpRequest& request, Lanes lanes) {
  const std::size_t unit = std::max(request.bytes, word_bytes),
                    groups = bank_count * word_bytes / unit;
  // Lanes that read one word get it together, but those that add to it take turns.
  const bool take_turns =
      request.opcode == Opcode::atomic && request.update != AtomicUpdate::increment;
  std::array<int, bank_count> words{};
  int ways = 0;
  for (const Address word : (take_turns ? units_by_lane : units_of)(request, lanes, unit))
    ways = std::max(ways, ++words[word & (groups - 1)]);
  return ways;
}

bool reads_in_pairs(const WarpRequest& request, std::size_t apart) {
  bool all = true;
  for_each_lane(request.lanes, [&](std::size_t lane) {
    const std::size_t other = lane ^ apart;
    if ((request.lanes >> other & 1) != 0)
      all &= request.addresses[lane] == request.addresses[other];
  });
  return all;
}

// A wavefront carries 128 bytes, so a wide access takes one for each half or quarter of the warp.
// Shared memory serves twice as many lanes at once if they come in pairs that read the same.
std::size_t lanes_in_a_wavefront(const WarpRequest& request) {
  const std::size_t lanes = bank_count * word_bytes / std::max(request.bytes, word_bytes);
  const bool may_pair =
      lanes < lanes_in_a_warp && request.space == Space::shared && !request.stores();
  return may_pair && (reads_in_pairs(request, 1) || reads_in_pairs(request, 2)) ? 2 * lanes : lanes;
}

}  // namespace

Units units_by_lane(const WarpRequest& request, Lanes lanes, std::size_t unit_bytes) {
  const int shift = std::countr_zero(unit_bytes);
  Units units;
  for_each_lane(lanes,
                [&](std::size_t lane) { units.push_back(request.addresses[lane] >> shift); });
  if (!std::is_sorted(units.begin(), units.end())) std::sort(units.begin(), units.end());
  return units;
}

Units units_of(const WarpRequest& request, Lanes lanes, std::size_t unit_bytes) {
  Units units = units_by_lane(request, lanes, unit_bytes);
  units.erase(std::unique(units.begin(), units.end()), units.end());
  return units;
}

Wavefronts wavefronts_of(const WarpRequest& request) {
  const std::size_t together = lanes_in_a_wavefront(request);
  const auto first_group = static_cast<Lanes>((std::uint64_t{1} << together) - 1);
  Wavefronts wavefronts;
  for (std::size_t first = 0; first < lanes_in_a_warp; first += together) {
    const Lanes lanes = request.lanes & first_group << first;
    if (lanes == 0) continue;
    wavefronts.needed += bank_conflict_ways(request, lanes);
    ++wavefronts.ideal;
  }
  return wavefronts;
}

}  // namespace gpulab::emulator
