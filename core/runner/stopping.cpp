#include "runner/stopping.hpp"

#include <cmath>

namespace gpulab {
namespace {

constexpr std::size_t max_samples = 1000;
// Six quick samples can agree by chance, so sampling goes on until one of these is reached.
constexpr std::size_t enough_samples = 30;
constexpr double enough_seconds = 0.1;
constexpr double least_share_spent = 1.0 / 3;

}  // namespace

StopReason stop_reason(const std::vector<double>& samples, double elapsed, const Timing& timing) {
  if (samples.size() < timing.min_samples) return StopReason::none;
  const bool enough = samples.size() >= enough_samples || elapsed >= enough_seconds;
  constexpr double clock_tick = 32e-9;  // a GPU's, and about what reading the host's takes
  const Figure figure = enough ? summarize(samples) : Figure();
  if (const auto spread = figure.spread();
      spread && *spread <= std::max(timing.precision, 1.01 * clock_tick / figure.median))
    return StopReason::precision;
  if (samples.size() >= max_samples) return StopReason::samples;
  const double spent = elapsed / timing.max_seconds;
  // The spread falls with the root of the time. If the whole budget would leave it far from the
  // precision, the rest is not spent: the interval that is shown would be no narrower.
  const bool is_in_vain = spent >= least_share_spent &&
                          figure.spread().value_or(0) * std::sqrt(spent) > 1.5 * timing.precision;
  return spent >= 1 || is_in_vain ? StopReason::budget : StopReason::none;
}

}  // namespace gpulab
