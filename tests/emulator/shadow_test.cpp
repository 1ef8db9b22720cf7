#include "emulator/machine/shadow.hpp"

#include <random>

#include "support/support.hpp"

namespace gpulab::emulator {
namespace {

void write_shadow(Shadow& shadow, std::size_t offset, std::size_t bytes, Moment moment) {
  shadow.each(offset, bytes, [&](Cell& cell, std::size_t) { cell.set_write({.moment = moment}); });
}

TEST(ShadowMemory, TakesSixteenBytesForAnElementOfAnyWidth) {
  constexpr std::size_t elements = 8192;
  for (const std::size_t width : {1, 2, 4, 8, 16}) {
    Shadow shadow(elements * width);
    for (std::size_t i = 0; i < elements; ++i) write_shadow(shadow, i * width, width, 2);
    EXPECT_EQ(shadow.allocated_bytes(), 16 * elements) << width;
  }
}

TEST(ShadowMemory, TakesNothingUntilTouchedAndOneCellForACopiedPage) {
  Shadow shadow(std::size_t{1} << 34);
  EXPECT_EQ(shadow.allocated_bytes(), 0);
  write_shadow(shadow, 0, 100 * page_bytes, 2);
  EXPECT_EQ(shadow.allocated_bytes(), 100 * sizeof(Cell));
}

TEST(ShadowMemory, AWriteForgetsTheUsesBeforeIt) {
  Cell cell;
  cell.set_first_use({.moment = 3, .thread = 1023});
  EXPECT_TRUE(cell.has_atomic_use());
  EXPECT_EQ(cell.first_use().thread, 1023);
  cell.set_write({.moment = 4, .thread = 7});
  EXPECT_EQ(cell.first_use().moment, 0);
  EXPECT_EQ(cell.write().thread, 7);
}

TEST(ShadowMemory, KnowsTheLastWriteOfEveryByteWhateverTheWidths) {
  constexpr std::size_t bytes = 3 * page_bytes;
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    Shadow shadow(bytes);
    std::vector<Moment> last_write(bytes);
    for (Moment moment = 2; moment < 60; moment += 2) {
      const std::size_t width = std::size_t{1} << random() % 13;
      const std::size_t offset = random() % (bytes / width) * width;
      const std::size_t length = std::min(width * (1 + random() % 3), bytes - offset);
      write_shadow(shadow, offset, length, moment);
      std::fill_n(&last_write[offset], length, moment);
    }
    shadow.each(1, bytes - 2, [&](const Cell& cell, std::size_t offset) {
      ASSERT_EQ(cell.write().moment, last_write[offset]) << offset;
    });
  }
}

}  // namespace
}  // namespace gpulab::emulator
