#include "emulator/patterns.hpp"

#include <fmt/format.h>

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

void advise(std::uint32_t site, std::span<const Address> addresses, std::size_t size, bool shared) {
  Report report{"note", shared ? "bank-conflict" : "uncoalesced"};
  if (shared) {
    const std::size_t ways = conflict_ways(addresses, size);
    if (ways < 2) return;
    report.text = fmt::format(
        "At {0}, {1} threads of a warp use one bank of shared memory, so the access takes {1} "
        "turns.",
        report.at({site}), ways);
    report.hint = "Let neighbouring threads use neighbouring words, or pad each row by one.";
  } else {
    const std::size_t sectors = units_touched(addresses, size, sector_bytes).size(),
                      used = units_touched(addresses, size, 1).size();
    if (sectors < 16 || sectors * sector_bytes < 4 * used) return;
    report.text = fmt::format(
        "At {}, a warp moves {} bytes of global memory to use {}: the access is not coalesced.",
        report.at({site}), sectors * sector_bytes, used);
    report.hint = "Let threads with neighbouring threadIdx.x use neighbouring addresses.";
  }
  send(report);
}

}  // namespace

void Patterns::add(std::uint32_t site, std::uint32_t lane, Address address, std::size_t size,
                   bool shared) {
  if (size > 16 || !std::has_single_bit(size)) return;
  std::vector<Address>& seen =
      sites_.try_emplace(site, Site{size, shared}).first->second.lanes[lane];
  if (seen.size() < rounds) seen.push_back(address);
}

void Patterns::report() const {
  for (const auto& [offset, site] : sites_) {
    for (std::size_t round = 0; round < rounds; ++round) {
      std::vector<Address> addresses;
      for (const auto& lane : site.lanes) {
        if (round < lane.size()) addresses.push_back(lane[round]);
      }
      if (addresses.size() == site.lanes.size()) advise(offset, addresses, site.size, site.shared);
    }
  }
}

}  // namespace gpulab::emulator
