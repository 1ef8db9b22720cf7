#include "emulator/counters/footprint.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t sectors_in_a_line = cache_line_bytes / sector_bytes;

// Memory moves two sectors at a time.
double bytes_moved(unsigned sectors) {
  return 2.0 * sector_bytes * std::popcount((sectors | sectors >> 1) & 0b0101);
}

}  // namespace

// A sector that is written only in part must be read first.
unsigned BlockFootprint::Line::sectors(bool stored) const {
  unsigned sectors = stored ? 0 : loaded_sectors;
  for (std::size_t sector = 0; sector < sectors_in_a_line; ++sector) {
    const unsigned words = stored_words >> 8 * sector & 0xff;
    if (words != 0 && (stored || words != 0xff)) sectors |= 1U << sector;
  }
  return sectors;
}

BlockFootprint::Misses BlockFootprint::load(const Units& sectors) {
  Misses misses;
  for (auto sector = sectors.begin(); sector != sectors.end();) {
    const Address number = *sector / sectors_in_a_line;
    unsigned wanted = 0;
    for (; sector != sectors.end() && *sector / sectors_in_a_line == number; ++sector)
      wanted |= 1U << *sector % sectors_in_a_line;
    unsigned& held = lines_[number].loaded_sectors;
    misses.sectors += std::popcount(wanted & ~held);
    misses.lines += (wanted & ~held) != 0 ? 1 : 0;
    held |= wanted;
  }
  return misses;
}

void BlockFootprint::store(const WarpRequest& request) {
  const unsigned words = (1U << std::max<std::size_t>(request.bytes / 4, 1)) - 1;
  std::pair<const Address, Line>* line = nullptr;
  for_each_lane(request.lanes, [&](std::size_t lane) {
    const Address address = request.addresses[lane], number = address / cache_line_bytes;
    if (!line || line->first != number) line = &*lines_.try_emplace(number).first;
    line->second.stored_words |= words << address % cache_line_bytes / 4;
  });
}

std::map<TrafficKey, BufferTraffic> BlockFootprint::traffic(
    Regions& regions, std::span<const Neighbour> neighbours) const {
  std::map<TrafficKey, BufferTraffic> traffic;
  for (const auto& [number, line] : lines_) {
    const Address address = number * cache_line_bytes;
    const Region* buffer = regions.find(address);
    for (const bool is_store : {false, true}) {
      const double bytes = bytes_moved(line.sectors(is_store));
      if (!buffer || bytes == 0) continue;
      double share = 1;
      for (const auto& [footprint, blocks] : neighbours) {
        const auto theirs = footprint->lines_.find(number);
        if (theirs == footprint->lines_.end()) continue;
        const unsigned other = theirs->second.sectors(is_store);
        const double added = bytes_moved(line.sectors(is_store) | other) - bytes_moved(other);
        share *= std::max(1 / blocks, added / bytes);
      }
      BufferTraffic& total = traffic[{buffer->start, buffer->bytes, is_store}];
      total.bytes += bytes;
      total.own_bytes += share * bytes;
      total.lowest = std::min(total.lowest, address);
      total.highest = std::max(total.highest, address);
    }
  }
  return traffic;
}

}  // namespace gpulab::emulator
