#include <numeric>
#include <random>
#include <set>

#include "emulator/counters/memory_system.hpp"
#include "emulator/counters/merging.hpp"
#include "emulator/counters/overlap.hpp"
#include "emulator/listing/block_order.hpp"
#include "emulator/listing/knowledge.hpp"
#include "support/support.hpp"

namespace gpulab::emulator {
namespace {

WarpRequest strided_load(Space space, Address start, std::size_t stride, std::size_t bytes = 4) {
  WarpRequest request{.space = space, .bytes = bytes, .lanes = ~Lanes{0}};
  for (std::size_t lane = 0; lane < lanes_in_a_warp; ++lane)
    request.addresses[lane] = 4096 + start + lane * stride;
  return request;
}

TEST(Counters, AStrideOfWordsConflictsAsOftenAsItSharesFactorsWithTheBanks) {
  for (std::size_t words = 1; words <= 66; ++words)
    EXPECT_EQ(wavefronts_of(strided_load(Space::shared, 0, 4 * words)).needed, std::gcd(words, 32));
  EXPECT_EQ(wavefronts_of(strided_load(Space::shared, 0, 0)).needed, 1);
  const Wavefronts wide = wavefronts_of(strided_load(Space::shared, 0, 16, 16));
  EXPECT_EQ(std::pair(wide.needed, wide.ideal), std::pair(4, 4));
}

TEST(Counters, SectorsAreThoseThatTheActiveLanesTouch) {
  std::mt19937 random(15);
  for (int round = 0; round < 300; ++round) {
    WarpRequest request{.bytes = 4, .lanes = static_cast<Lanes>(random()) | 1};
    std::set<Address> touched;
    for (Address& address : request.addresses) address = 4 * (random() % 200);
    for_each_lane(request.lanes, [&](std::size_t l) { touched.insert(request.addresses[l] / 32); });
    Counts counts;
    MemorySystem memory;
    memory.serve(request, counts);
    memory.serve(request, counts);
    EXPECT_EQ(counts[Counter::load_sectors], 2 * touched.size());
    EXPECT_EQ(counts[Counter::l2_load_sectors], touched.size());
    EXPECT_LE(counts[Counter::load_sectors_ideal], counts[Counter::load_sectors]);
  }
}

TEST(Counters, NeighbouringLoadsJoinOnlyWhereACompilerCanProveThemAligned) {
  const auto width_after = [](Space space, std::uint16_t zero_bits) {
    std::vector<WarpRequest> requests;
    for (const Address start : {0, 4, 8, 12}) {
      requests.push_back(strided_load(space, start, 16));
      requests.back().alignment = 4;
      requests.back().known.zero_bits = zero_bits;
    }
    merge_requests(requests, false);
    return requests[0].bytes;
  };
  EXPECT_EQ(width_after(Space::shared, 4), 16);
  EXPECT_EQ(width_after(Space::shared, 2), 4);
  EXPECT_EQ(width_after(Space::device, 4), 4);
}

TEST(Counters, AProductWithAConstantHasItsZeroBits) {
  const auto zero_bits = [](const char* text) {
    const auto of_place = [](const Rtl& place) {
      return place.code == "reg" ? std::optional(Knowledge{.zero_bits = 0}) : std::nullopt;
    };
    return knowledge_of(parse_rtl(text), of_place).zero_bits;
  };
  EXPECT_EQ(zero_bits("(plus:DI (mult:DI (reg:DI 0 ax) (const_int 48 [0x30])) (const_int 4))"), 4);
  EXPECT_EQ(zero_bits("(ashift:DI (mult:DI (reg:DI 0 ax) (reg:DI 1 dx)) (const_int 2))"), 2);
}

TEST(Counters, ALoopsBlocksComeBeforeWhatFollowsIt) {
  // 1 tests, 2 is the exit, and 3 and 4 are the body.
  std::vector<std::size_t> order;
  for (const OrderedBlock& each : order_blocks({{1}, {2, 3}, {}, {4, 1}, {1}}))
    order.push_back(each.block);
  EXPECT_THAT(order, ElementsAre(0, 1, 3, 4, 2));
}

TEST(Counters, ACopyOverlapsAKernelThatIsQueuedBeforeOrAfterIt) {
  const auto overlapping = [](bool are_ordered, bool copy_first) {
    Overlap overlap;
    double bytes = 0, threads = 0;
    const auto follows = [=](std::uint32_t) { return are_ordered; };
    const auto copy = [&] { overlap.add(Overlap::Sort::copy, {0, 1, 1, follows}, 8, bytes); };
    if (copy_first) copy();
    overlap.add(Overlap::Sort::kernel, {0, 2, 2, follows}, 3, threads);
    if (!copy_first) copy();
    return std::pair{bytes, threads};
  };
  for (const bool copy_first : {false, true}) {
    EXPECT_EQ(overlapping(false, copy_first), std::pair(8.0, 3.0));
    EXPECT_EQ(overlapping(true, copy_first), std::pair(0.0, 0.0));
  }
}

}  // namespace
}  // namespace gpulab::emulator
