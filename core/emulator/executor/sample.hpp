// Which blocks of a large launch are checked.
#pragma once

#include <set>

#include "evidence/parts.hpp"

namespace gpulab::emulator {

// About `wanted` blocks from `first` on, and at least the last. Mistakes gather where the data
// ends, so the grid's corners and the middles of its edges come first, and then blocks at random.
std::set<std::uint64_t> sample_blocks(evidence::Sides grid, std::uint64_t first, std::size_t wanted,
                                      std::uint64_t seed);

}  // namespace gpulab::emulator
