#include "emulator/machine/moments.hpp"

#include <bitset>
#include <random>

#include "emulator/machine/address_shadow.hpp"
#include "support/support.hpp"

namespace gpulab::emulator {
namespace {

TEST(SetOfMoments, AgreesWithABitForEach) {
  constexpr Moment most = 200;
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    std::array<Moments, 3> sets;
    std::array<std::bitset<most>, 3> bits;
    for (int step = 0; step < 40; ++step) {
      const std::size_t into = random() % 3, from = (into + 1) % 3;
      if (random() % 5 == 0) {
        sets[into].merge(sets[from]);
        bits[into] |= bits[from];
        continue;
      }
      const Moment begin = random() % (most - 12), end = begin + random() % 12;
      sets[into].add(begin, end);
      for (Moment moment = begin; moment < end; ++moment) bits[into].set(moment);
    }
    for (Moment moment = 0; moment < most; ++moment)
      ASSERT_EQ(sets[0].contains(moment), bits[0][moment]);
    EXPECT_EQ(sets[0].intervals(), (bits[0] & ~(bits[0] << 1)).count());
    EXPECT_FALSE(sets[0].contains(sets[0].first_missing()));
  }
}

TEST(ShadowByAddress, ForgetsOnlyWhatItIsToldTo) {
  const Address start =
      (Address{16} << 20) - 2 * page_bytes;  // it crosses from one part to the next
  AddressShadow shadow;
  for (Address at = start; at < start + 4 * page_bytes; at += 8)
    shadow.each({at, 8}, [](Footprints& cell, Address) { cell.write.moment = 5; });
  const Span gone{start + 16, 3 * page_bytes};
  shadow.forget(gone);
  for (Address at = start; at < start + 4 * page_bytes; at += 4)
    ASSERT_EQ(shadow.last_write_at(at).moment, gone.holds(at) ? 0 : 5) << at - start;
}

}  // namespace
}  // namespace gpulab::emulator
