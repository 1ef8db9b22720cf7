// Which words one warp touches, in rows of 128 bytes. In global memory a row is a cache line of
// four sectors, and in shared memory each column is a bank.
#pragma once

#include <array>
#include <map>

#include "base/words.hpp"
#include "evidence/events/tally.hpp"

namespace gpulab {

struct WarpMap {
  static constexpr std::size_t word_bytes = 4, words_in_a_row = 32,
                               words_in_a_sector = sector_bytes / word_bytes;
  using Lanes = std::vector<int>;
  using WordRow = std::array<Lanes, words_in_a_row>;

  evidence::Space space = evidence::Space::device;
  std::map<std::int64_t, WordRow> rows = {};  // by their offsets in bytes
  std::string caption = {};

  // How many different words the warp wants from it.
  std::int64_t words_in_bank(std::size_t bank) const;
  static bool is_fetched(const WordRow& row, std::size_t sector);
};

WarpMap map_of(const evidence::WarpAccess& access, const Words& words = {});

}  // namespace gpulab
