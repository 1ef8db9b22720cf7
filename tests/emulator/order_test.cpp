#include "emulator/machine/order.hpp"

#include <bitset>
#include <random>

#include "support/support.hpp"

namespace gpulab::emulator {
namespace {

class StreamOrder : public testing::Test {
 protected:
  Op queue(Stream& stream) { return order.begin(stream, {}); }
  bool follows(Stream& stream, Op op) { return order.has_ended(op, order.reach(stream)); }

  History history;
  Order order{history};
  Stream &first = order.create(0, Stream::Kind::blocking),
         &second = order.create(0, Stream::Kind::blocking),
         &non_blocking = order.create(0, Stream::Kind::non_blocking);
};

TEST_F(StreamOrder, AStreamFollowsItsOwnWorkAndNoOthers) {
  const Op op = queue(first);
  EXPECT_TRUE(follows(first, op));
  EXPECT_FALSE(follows(second, op));
  EXPECT_FALSE(order.has_ended(op, order.host()));
}

TEST_F(StreamOrder, TheLegacyStreamJoinsOnlyBlockingStreamsOfItsDevice) {
  const Op blocking_op = queue(first), free_op = queue(non_blocking);
  const Op legacy_op = queue(order.legacy(0));
  EXPECT_TRUE(follows(second, blocking_op));
  EXPECT_FALSE(follows(order.legacy(0), free_op));
  EXPECT_FALSE(follows(non_blocking, legacy_op));
  EXPECT_FALSE(follows(order.legacy(1), legacy_op));
}

TEST_F(StreamOrder, AnEventStandsOnlyForWhatCameBeforeIt) {
  const Op before = queue(first);
  const VectorClock event = order.reach(first);
  const Op after = queue(first);
  order.follow(non_blocking, event);
  EXPECT_TRUE(follows(non_blocking, before));
  EXPECT_FALSE(follows(non_blocking, after));
}

TEST_F(StreamOrder, WhatTheHostHasWaitedForIsBeforeAllThatItQueues) {
  const Op here = queue(first), elsewhere = queue(order.legacy(1));
  order.wait_for_device(0);
  EXPECT_TRUE(follows(non_blocking, here));
  EXPECT_FALSE(follows(non_blocking, elsewhere));
  EXPECT_FALSE(order.is_idle());
}

TEST_F(StreamOrder, AMomentTellsItsOperationAfterThousandsOfThem) {
  std::vector<std::pair<Moment, Op>> accesses;
  for (int launch = 0; launch < 5000; ++launch) {
    const Op op = queue(first);
    accesses.emplace_back(history.record(0, evidence::AccessKind::write), op);
  }
  for (const auto& [moment, op] : accesses) ASSERT_EQ(order.op_at(moment), op);
}

// The model keeps whole sets of operations where the emulator keeps a number for each stream.
TEST(VectorClocks, AgreeWithSetsOfOperations) {
  using Ended = std::bitset<64>;
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    History history;
    Order order(history);
    std::array<Stream*, 4> streams{};
    for (Stream*& stream : streams) stream = &order.create(0, Stream::Kind::non_blocking);
    std::array<Ended, 4> ended{};
    Ended by_host;
    Op last = 0;
    for (int step = 0; step < 60; ++step) {
      const std::size_t a = random() % 4, b = random() % 4, action = random() % 8;
      if (action == 0) {
        order.wait(order.reach(*streams[a]));
        by_host |= ended[a];
      } else if (action < 3) {
        const VectorClock event = order.reach(*streams[b]);
        order.follow(*streams[a], event);
        ended[a] |= ended[b];
      } else {
        last = order.begin(*streams[a], {});
        ended[a].set(last);
      }
      for (Op op = 1; op <= last; ++op)
        ASSERT_EQ(order.has_ended(op, order.reach(*streams[a])), (ended[a] | by_host)[op]);
    }
  }
}

}  // namespace
}  // namespace gpulab::emulator
