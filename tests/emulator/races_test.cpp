// The race detector and its ordering, with no kernel: the test says what each thread does.
#include "emulator/observers/races.hpp"

#include <random>

#include "support/support.hpp"

namespace gpulab::emulator {
namespace {

// One launch of blocks of 64 threads, with a few words of global memory.
class ScriptedLaunch {
 public:
  ScriptedLaunch() { order.begin_block(); }

  void read(std::uint32_t thread, std::size_t word = 0) { touch(thread, AccessKind::read, word); }
  void write(std::uint32_t thread, int value, std::size_t word = 0) {
    touch(thread, AccessKind::write, word);
    words_.at(word) = value;
    races_.finish_store();
  }
  void touch(std::uint32_t thread, AccessKind kind, std::size_t word = 0) {
    position_.thread = thread;
    races_.check(region_,
                 {.kind = kind, .address = address_of(&words_.at(word)), .bytes = sizeof(int)},
                 machine_.history.record(0, kind));
  }
  void fence(std::uint32_t thread) { as(thread).fence(); }
  void raise_flag(std::uint32_t thread, Address flag = 1) { as(thread).release(flag); }
  void read_flag(std::uint32_t thread, Address flag = 1) { as(thread).acquire(flag); }
  void shuffle() { races_.note_shuffle(0); }
  void next_block() {
    ++position_.block_number;
    order.begin_block();
  }

  const evidence::Race* race() const { return evidence::first_of_type<evidence::Race>(events); }

  evidence::Events events;

 private:
  HappensBefore& as(std::uint32_t thread) {
    position_.thread = thread;
    return order;
  }
  const VectorClock& queue_launch() {
    Stream& stream = machine_.order.legacy(0);
    machine_.order.begin(stream, {});
    return stream.clock;
  }

  VirtualMachine machine_{
      .witness = [this](const evidence::Event& event) { events.push_back(event); }, .devices = {}};
  Position position_{.grid = {.x = 8}, .block = {.x = 64}};
  std::array<int, 4> words_{};
  Region region_{{.bytes = sizeof words_}, address_of(words_.data()), 0};

 public:
  HappensBefore order{machine_.history, machine_.order, queue_launch(), position_};

 private:
  RaceDetector races_{machine_, order, position_};
};

class Races : public testing::Test, protected ScriptedLaunch {};

TEST_F(Races, NamesBothThreads) {
  write(3, 1);
  next_block();
  read(40);
  ASSERT_TRUE(race());
  EXPECT_EQ(race()->earlier.thread->block_number, 0);
  EXPECT_EQ(race()->earlier.thread->thread_number, 3);
  EXPECT_EQ(race()->later.thread->block_number, 1);
  EXPECT_EQ(race()->later.thread->thread_number, 40);
}

TEST_F(Races, ABarrierOrdersItsBlockAndNoOther) {
  write(0, 1);
  order.pass_barrier();
  read(63);
  EXPECT_FALSE(race());
  next_block();
  order.pass_barrier();
  read(0);
  EXPECT_TRUE(race());
}

TEST_F(Races, SyncwarpOrdersOnlyTheLanesInItsMask) {
  write(0, 1);
  order.sync_warp(0, 0b011);
  read(1);
  EXPECT_FALSE(race());
  read(2);
  EXPECT_TRUE(race());
}

TEST_F(Races, AShuffleOrdersNothing) {
  write(0, 1);
  shuffle();
  read(1);
  ASSERT_TRUE(race());
  EXPECT_TRUE(race()->across_shuffle);
}

TEST_F(Races, AFenceAloneOrdersNothing) {
  write(0, 1);
  fence(0);
  raise_flag(0);
  fence(40);
  read(40);
  EXPECT_TRUE(race());
}

TEST_F(Races, AFlagPassesOnWhatCameBeforeItsFence) {
  write(0, 1);
  fence(0);
  write(0, 1, 1);
  raise_flag(0);
  next_block();
  read_flag(5);
  order.pass_barrier();
  read(6);
  EXPECT_FALSE(race());
  read(6, 1);
  EXPECT_TRUE(race());
}

TEST_F(Races, FlagsOrderThroughAChainOfBlocks) {
  write(0, 1);
  for (const Address flag : {1, 2, 3}) {
    fence(0);
    raise_flag(0, flag);
    next_block();
    read_flag(0, flag);
  }
  read(0);
  EXPECT_FALSE(race());
}

TEST_F(Races, StoresOfOneValueDoNotRace) {
  write(0, 7);
  write(1, 7);
  EXPECT_TRUE(events.empty());
  write(2, 8);
  EXPECT_TRUE(race());
}

TEST_F(Races, AStoreThatKeepsTheOldValueStillRacesWithARead) {
  read(0);
  write(1, 0);
  EXPECT_TRUE(race());
}

TEST_F(Races, TellALostUpdateFromAMissingBarrier) {
  write(0, 1);
  read(1);
  EXPECT_FALSE(evidence::first_of_type<evidence::LostUpdate>(events));
  write(1, 2);
  EXPECT_TRUE(evidence::first_of_type<evidence::LostUpdate>(events));
}

TEST_F(Races, AtomicsRaceOnlyWithPlainAccesses) {
  touch(0, AccessKind::atomic_sum);
  touch(1, AccessKind::atomic_sum);
  EXPECT_FALSE(race());
  read(1);
  ASSERT_TRUE(race());
  EXPECT_FALSE(race()->may_be_meant);
}

TEST_F(Races, APeekBesideAtomicMaxMayBeMeant) {
  touch(0, AccessKind::atomic_choice);
  read(1);
  ASSERT_TRUE(race());
  EXPECT_TRUE(race()->may_be_meant);
}

// The shadow remembers three accesses. The model remembers them all.
TEST(RaceDetection, AgreesWithComparingEveryPair) {
  struct Done {
    int block = 0, barriers = 0;
    std::uint32_t thread = 0;
    std::size_t word = 0;
    bool writes = false;

    bool races_with(const Done& other) const {
      const bool is_ordered =
          block == other.block && (barriers != other.barriers || thread == other.thread);
      return word == other.word && (writes || other.writes) && !is_ordered;
    }
  };
  std::mt19937 random(1);
  int racy = 0;
  for (int round = 0; round < 2000; ++round) {
    ScriptedLaunch launch;
    std::vector<Done> all;
    Done now;
    bool has_race = false;
    for (int step = 1; step <= 12; ++step) {
      if (random() % 8 == 0) {
        launch.next_block();
        ++now.block;
      } else if (random() % 3 == 0) {
        launch.order.pass_barrier();
        ++now.barriers;
      }
      now.thread = random() % 3;
      now.word = random() % 4;
      now.writes = random() % 5 == 0;
      now.writes ? launch.write(now.thread, step, now.word) : launch.read(now.thread, now.word);
      has_race |= std::ranges::any_of(all, [&](const Done& done) { return done.races_with(now); });
      all.push_back(now);
      ASSERT_EQ(launch.race() != nullptr, has_race) << "round " << round << ", step " << step;
    }
    racy += has_race ? 1 : 0;
  }
  EXPECT_THAT(racy, AllOf(testing::Gt(200), testing::Lt(1800)));
}

}  // namespace
}  // namespace gpulab::emulator
