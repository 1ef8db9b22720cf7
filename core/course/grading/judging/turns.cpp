#include "course/grading/judging/turns.hpp"

#include "results/statistics.hpp"

namespace gpulab {
namespace {

constexpr std::size_t least_turns = 3, most_turns = 100;
constexpr int most_disturbed_in_a_row = 8, most_disturbed = 60;
// How far apart the ends of the interval may be, in the ratio and in the mark.
constexpr double tolerance = 0.05;

TurnsResult result_of(const std::vector<double>& own, const std::vector<double>& ratios) {
  const Figure figure = summarize(ratios);
  const Interval interval =
      figure.interval.value_or(Interval{std::ranges::min(ratios), std::ranges::max(ratios)});
  return {.own_seconds = summarize(own).median,
          .ratio = figure.median,
          .low = interval.low,
          .high = interval.high};
}

bool is_settled(const SpeedGoal& goal, const TurnsResult& result, std::size_t turns) {
  constexpr std::size_t turns_for_a_sure_mark = 12;
  constexpr double turns_to_trust = 20;
  const double width = (result.high - result.low) / result.ratio;
  const double marks = share_earned(goal, result.high) - share_earned(goal, result.low);
  // Where the whole interval earns the same, only the leaderboard is left to gain from more.
  if (turns >= turns_for_a_sure_mark && marks <= tolerance / 5) return width <= 4 * tolerance;
  // A few turns can agree by chance, so they must agree all the better, as a GPU's do.
  const double trust = std::min(1.0, static_cast<double>(turns) / turns_to_trust);
  return turns >= least_turns && std::max(width, marks) <= trust * tolerance;
}

}  // namespace

double share_earned(const SpeedGoal& goal, double ratio) {
  if (ratio >= goal.full) return 1;
  if (ratio <= goal.zero) return 0;
  return (ratio - goal.zero) / (goal.full - goal.zero);
}

TurnsResult take_turns(const SpeedGoal& goal, const std::function<Turn()>& next_turn) {
  std::vector<double> own, ratios;
  TurnsResult result;
  for (int disturbed = 0, in_a_row = 0; ratios.size() < most_turns;) {
    const Turn turn = next_turn();
    if (turn.is_disturbed) {
      ++disturbed;
      ++in_a_row;
      if (in_a_row == most_disturbed_in_a_row || disturbed == most_disturbed)
        return {.end = TurnsResult::End::busy};
      continue;
    }
    in_a_row = 0;
    own.push_back(turn.own_seconds);
    ratios.push_back(turn.their_seconds / turn.own_seconds);
    result = result_of(own, ratios);
    if (is_settled(goal, result, ratios.size())) return result;
  }
  const bool is_mark_sure = share_earned(goal, result.high) == share_earned(goal, result.low);
  if (!is_mark_sure) result.end = TurnsResult::End::unsteady;
  return result;
}

}  // namespace gpulab
