#include "data/warp_map.hpp"

#include <set>
#include <span>

#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

std::string cost_text(const WarpMap& map, std::int64_t places, std::size_t bytes,
                      const Words& words) {
  if (map.space == evidence::Space::constant)
    return words("Constant memory serves one address at a time. Addresses here: {count}.",
                 {{"count", format_count(places)}});
  if (map.space == evidence::Space::shared) {
    std::int64_t most = 0;
    for (std::size_t bank = 0; bank < WarpMap::words_in_a_row; ++bank)
      most = std::max(most, map.words_in_bank(bank));
    return words(
        "Each column is a bank, which serves one word at a time. Words in the busiest: {count}.",
        {{"count", format_count(most)}});
  }
  std::int64_t sectors = 0;
  for (const auto& [offset, row] : map.rows) {
    for (std::size_t sector = 0; sector < row.size() / WarpMap::words_in_a_sector; ++sector)
      sectors += WarpMap::is_fetched(row, sector) ? 1 : 0;
  }
  return words("It uses {used} bytes, and whole sectors must move: {moved} bytes, shaded.",
               {{"used", format_count(places * static_cast<std::int64_t>(bytes))},
                {"moved", format_count(sectors * static_cast<std::int64_t>(sector_bytes))}});
}

}  // namespace

std::int64_t WarpMap::words_in_bank(std::size_t bank) const {
  return std::ranges::count_if(rows, [&](const auto& row) { return !row.second[bank].empty(); });
}

bool WarpMap::is_fetched(const WordRow& row, std::size_t sector) {
  return !std::ranges::all_of(std::span(row).subspan(sector * words_in_a_sector, words_in_a_sector),
                              &Lanes::empty);
}

WarpMap map_of(const evidence::WarpAccess& access, const Words& words) {
  constexpr std::size_t row_bytes = WarpMap::word_bytes * WarpMap::words_in_a_row;
  constexpr std::array sorts = {
      msgid("One warp's load; the numbers are its lanes, or the first of those that share a word."),
      msgid(
          "One warp's store; the numbers are its lanes, or the first of those that share a word."),
      msgid("One warp's atomic; the numbers are its lanes, or the first of those that share a "
            "word.")};
  WarpMap map{.space = access.space};
  std::set<std::int64_t> places;
  for (std::size_t lane = 0; lane < access.offsets.size(); ++lane) {
    if (access.offsets[lane] < 0) continue;
    places.insert(access.offsets[lane]);
    const auto start = static_cast<std::size_t>(access.offsets[lane]);
    for (std::size_t at = start; at < start + access.bytes; at += WarpMap::word_bytes) {
      WarpMap::WordRow& row = map.rows[static_cast<std::int64_t>(at - at % row_bytes)];
      row[at % row_bytes / WarpMap::word_bytes].push_back(static_cast<int>(lane));
    }
  }
  map.caption = words(sorts.at(static_cast<std::size_t>(access.sort))) + ' ' +
                cost_text(map, std::ssize(places), access.bytes, words);
  if (access.space == evidence::Space::shared && access.bytes > WarpMap::word_bytes)
    map.caption +=
        ' ' + words("An access this wide takes a wavefront for each half or quarter of the warp.");
  return map;
}

}  // namespace gpulab
