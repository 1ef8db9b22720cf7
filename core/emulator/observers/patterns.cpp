#include "emulator/observers/patterns.hpp"

#include <set>
#include <span>

namespace gpulab::emulator {
namespace {

constexpr std::size_t rounds = 4, sector_bytes = 32, banks = 32, bank_bytes = 4;

std::set<Address> units_touched(std::span<const Address> addresses, std::size_t size,
                                std::size_t unit) {
  std::set<Address> units;
  for (const Address address : addresses) {
    for (Address u = address / unit; u <= (address + size - 1) / unit; ++u) units.insert(u);
  }
  return units;
}

// Wide accesses are served to a half or a quarter of the warp at a time.
std::size_t conflict_ways(std::span<const Address> addresses, std::size_t size) {
  const std::size_t together = banks * bank_bytes / std::max(size, bank_bytes);
  std::size_t ways = 0;
  for (std::size_t first = 0; first < addresses.size(); first += together) {
    std::array<std::size_t, banks> words{};
    for (const Address word : units_touched(addresses.subspan(first, together), size, bank_bytes))
      ways = std::max(ways, ++words[word % banks]);
  }
  return ways;
}

void advise(const evidence::Witness& witness, Site site, std::span<const Address> addresses,
            std::size_t size, bool shared) {
  if (shared) {
    const std::size_t ways = conflict_ways(addresses, size);
    if (ways > 1) witness(evidence::BankConflict{.frames = {site}, .ways = ways});
    return;
  }
  const std::size_t sectors = units_touched(addresses, size, sector_bytes).size();
  const std::size_t moved = sectors * sector_bytes, used = units_touched(addresses, size, 1).size();
  if (sectors >= lanes_in_a_warp / 2 && moved >= 4 * used)
    witness(evidence::Uncoalesced{.frames = {site}, .bytes_moved = moved, .bytes_used = used});
}

}  // namespace

bool Patterns::add(const Touch& touch, std::uint32_t lane, bool shared) {
  if (touch.bytes > 16 || !std::has_single_bit(touch.bytes)) return false;
  const auto site =
      sites_.try_emplace(touch.site, Addresses{.size = touch.bytes, .shared = shared}).first;
  std::vector<Address>& seen = site->second.lanes[lane];
  if (seen.size() < rounds) seen.push_back(touch.address);
  return seen.size() < rounds;
}

void Patterns::report(const evidence::Witness& witness) const {
  for (const auto& [offset, site] : sites_) {
    for (std::size_t round = 0; round < rounds; ++round) {
      std::vector<Address> addresses;
      for (const auto& lane : site.lanes) {
        if (round < lane.size()) addresses.push_back(lane[round]);
      }
      if (addresses.size() == site.lanes.size())
        advise(witness, offset, addresses, site.size, site.shared);
    }
  }
}

}  // namespace gpulab::emulator
