#include "emulator/executor/sample.hpp"

#include <random>

#include "support/support.hpp"

namespace gpulab::emulator {
namespace {

TEST(Sampling, TakesTheCornersAndTheMiddlesOfTheEdges) {
  EXPECT_THAT(sample_blocks({.x = 101, .y = 11}, 2, 24, 1),
              testing::IsSupersetOf({50, 100, 505, 605, 1010, 1060, 1110}));
}

TEST(Sampling, HasTheLastBlockAndOnlyBlocksThatAreLeft) {
  std::mt19937 random(1);
  const auto up_to = [&](std::uint32_t most) {
    return static_cast<std::uint32_t>(1 + random() % most);
  };
  for (int round = 0; round < 500; ++round) {
    const evidence::Sides grid{.x = 2 + up_to(50), .y = up_to(9), .z = up_to(3)};
    const std::size_t wanted = up_to(30);
    const auto sample = sample_blocks(grid, 2, wanted, round);
    ASSERT_GE(*sample.begin(), 2);
    ASSERT_EQ(*sample.rbegin(), grid.count() - 1);
    ASSERT_LE(sample.size(), wanted);
    ASSERT_EQ(sample, sample_blocks(grid, 2, wanted, round));
  }
}

}  // namespace
}  // namespace gpulab::emulator
