#include "emulator/executor/sample.hpp"

#include <random>

namespace gpulab::emulator {

std::set<std::uint64_t> sample_blocks(evidence::Sides grid, std::uint64_t first, std::size_t wanted,
                                      std::uint64_t seed) {
  const auto blocks = static_cast<std::uint64_t>(grid.count());
  std::set<std::uint64_t> sample{blocks - 1};
  const auto take = [&](std::uint64_t number) {
    if (number >= first && sample.size() < wanted) sample.insert(number);
  };
  // In halves of a side: its two ends, and in the second round its middle too.
  for (const std::uint64_t stride : {2U, 1U}) {
    for (std::uint64_t z = 0; z <= 2; z += stride) {
      for (std::uint64_t y = 0; y <= 2; y += stride) {
        for (std::uint64_t x = 0; x <= 2; x += stride)
          take(((grid.z - 1) * z / 2 * grid.y + (grid.y - 1) * y / 2) * grid.x +
               (grid.x - 1) * x / 2);
      }
    }
  }
  take(blocks - 2);
  std::mt19937_64 random(seed);
  for (std::size_t tries = 0; tries < 4 * wanted; ++tries)
    take(first + random() % (blocks - first));
  return sample;
}

}  // namespace gpulab::emulator
