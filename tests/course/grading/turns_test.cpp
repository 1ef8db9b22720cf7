// Speed marks on made-up machines.
#include "course/grading/judging/turns.hpp"

#include <random>

#include "support/support.hpp"

namespace gpulab {
namespace {

using End = TurnsResult::End;

TEST(Turns, CopiesGetTheSameMarkOrNoneWhileTheMachineDrifts) {
  const SpeedGoal goal{.full = 1};
  std::mt19937 random(3);
  for (const double noise : {0.0, 0.02, 0.05}) {
    std::normal_distribution<double> scatter;
    double slowness = 1;
    const auto turn = [&] {
      slowness = std::clamp(slowness * std::exp(0.3 * scatter(random)), 1.0, 5.0);
      return Turn{.own_seconds = 2 * slowness * std::exp(noise * scatter(random)),
                  .their_seconds = slowness * std::exp(noise * scatter(random))};
    };
    for (int copy = 0; copy < 8; ++copy) {
      const TurnsResult result = take_turns(goal, turn);
      EXPECT_EQ(result.end, End::settled);
      EXPECT_NEAR(result.ratio, 0.5, 0.025) << noise;
    }
  }
}

TEST(Turns, AFewThatAgreeByLuckDoNotSettleIt) {
  int turns = 0;
  const auto turn = [&] {
    const double luck = ++turns <= 6 ? 1.1 : 1;
    return Turn{.own_seconds = 2, .their_seconds = luck + 0.03 * (turns % 2)};
  };
  EXPECT_NEAR(take_turns({.full = 1}, turn).ratio, 0.51, 0.01);
}

TEST(Turns, ABusyOrUnsteadyMachineGivesNoMark) {
  const SpeedGoal goal{.full = 1};
  EXPECT_EQ(take_turns(goal, [] { return Turn{.is_disturbed = true}; }).end, End::busy);
  int turns = 0;
  const auto unsteady = [&] { return Turn{.own_seconds = 2.0 + ++turns % 2, .their_seconds = 1}; };
  EXPECT_EQ(take_turns(goal, unsteady).end, End::unsteady);
  // Unless it earns everything either way.
  EXPECT_EQ(take_turns({.full = 0.2}, unsteady).end, End::settled);
}

TEST(Turns, ADisturbedTurnDoesNotCount) {
  int turns = 0;
  const auto turn = [&] {
    const bool is_disturbed = ++turns % 2 == 0;
    return Turn{
        .own_seconds = is_disturbed ? 9.0 : 2.0, .their_seconds = 1, .is_disturbed = is_disturbed};
  };
  EXPECT_EQ(take_turns({}, turn).ratio, 0.5);
}

}  // namespace
}  // namespace gpulab
