#include "emulator/counters/footprint.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t sectors_in_a_line = cache_line_bytes / sector_bytes;

// Memory is read two sectors at a time.
double bytes_loaded(unsigned sectors) {
  return 2.0 * sector_bytes * std::popcount((sectors | sectors >> 1) & 0b0101);
}

// A sector that is written only in part must be read first.
double bytes_stored(unsigned words) {
  double bytes = 0;
  for (; words != 0; words >>= 8) {
    if ((words & 0xff) != 0) bytes += (words & 0xff) == 0xff ? sector_bytes : 2 * sector_bytes;
  }
  return bytes;
}

}  // namespace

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
      const auto part = is_store ? &Line::stored_words : &Line::loaded_sectors;
      const auto bytes_of = is_store ? bytes_stored : bytes_loaded;
      const double bytes = bytes_of(line.*part);
      if (!buffer || bytes == 0) continue;
      double share = 1;
      for (const auto& [footprint, blocks] : neighbours) {
        const auto theirs = footprint->lines_.find(number);
        if (theirs == footprint->lines_.end()) continue;
        const unsigned other = theirs->second.*part;
        const double added = std::max(0.0, bytes_of(line.*part | other) - bytes_of(other));
        share *= std::max(1 / blocks, std::min(1.0, added / bytes));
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
