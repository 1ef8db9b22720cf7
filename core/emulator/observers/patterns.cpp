#include "emulator/observers/patterns.hpp"

#include <set>
#include <span>

namespace gpulab::emulator {
namespace {

constexpr std::size_t rounds = 4, banks = 32, bank_bytes = 4;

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

}  // namespace

bool Patterns::add(const Touch& touch, std::uint32_t lane, bool shared) {
  if (touch.bytes > 16 || !std::has_single_bit(touch.bytes)) return false;
  const auto site =
      sites_.try_emplace(touch.site, Addresses{.size = touch.bytes, .shared = shared}).first;
  std::vector<Address>& seen = site->second.lanes[lane];
  if (seen.size() < rounds) seen.push_back(touch.address);
  return seen.size() < rounds;
}

std::vector<Address> Patterns::Addresses::in_round(std::size_t round) const {
  std::vector<Address> addresses;
  for (const auto& lane : lanes) {
    if (round < lane.size()) addresses.push_back(lane[round]);
  }
  return addresses;
}

void Patterns::report(const evidence::Witness& witness) const {
  for (std::size_t round = 0; round < rounds; ++round) {
    for (const auto& [offset, site] : sites_) {
      const std::vector<Address> addresses = site.in_round(round);
      if (addresses.size() < lanes_in_a_warp) continue;
      if (site.shared) {
        const std::size_t ways = conflict_ways(addresses, site.size);
        if (ways > 1) witness(evidence::BankConflict{.frames = {offset}, .ways = ways});
        continue;
      }
      const std::set<Address> sectors = units_touched(addresses, site.size, sector_bytes);
      if (sectors.size() < lanes_in_a_warp / 2) continue;
      const std::size_t moved = sectors.size() * sector_bytes, used = bytes_used_of(sectors, round);
      if (moved >= 4 * used)
        witness(
            evidence::Uncoalesced{.frames = {offset}, .bytes_moved = moved, .bytes_used = used});
    }
  }
}

// By all instructions together: each field of an element has its own here, and nvcc joins them.
std::size_t Patterns::bytes_used_of(const std::set<Address>& sectors, std::size_t round) const {
  std::set<Address> bytes;
  for (const auto& [offset, site] : sites_) {
    std::vector<Address> addresses = site.in_round(round);
    std::erase_if(addresses,
                  [&](Address address) { return !sectors.contains(address / sector_bytes); });
    bytes.merge(units_touched(addresses, site.size, 1));
  }
  return bytes.size();
}

}  // namespace gpulab::emulator
