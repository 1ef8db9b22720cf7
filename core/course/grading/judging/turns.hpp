// Compares a submission's time with a variant's. A machine's speed drifts from minute to minute, so
// the two are timed in turns, and each turn gives a ratio of its own. The result is the median of
// those ratios, once its interval is narrow enough not to matter for the mark.
#pragma once

#include <functional>

#include "config/lab_file.hpp"

namespace gpulab {

struct Turn {
  double own_seconds = 0, their_seconds = 0;
  bool is_disturbed = false;  // by other programs, or a stall
};

struct TurnsResult {
  enum class End : std::uint8_t { settled, busy, unsteady };
  End end = End::settled;
  double own_seconds = 0, ratio = 0;
  double low = 0, high = 0;  // the ratio's interval
};

// The share of the points that a ratio earns.
double share_earned(const SpeedGoal& goal, double ratio);

TurnsResult take_turns(const SpeedGoal& goal, const std::function<Turn()>& next_turn);

}  // namespace gpulab
