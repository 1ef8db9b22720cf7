#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace gpulab {

struct Interval {
  double low = 0, high = 0;
};

// Why sampling ended: the interval was narrow enough, the time was up, or the limit on samples was
// reached.
enum class StopReason : std::uint8_t { none, precision, budget, samples };

// A time in seconds: the median of its samples, with the median's 95% interval if there are at
// least 6.
struct Figure {
  double median = 0;
  std::optional<Interval> interval;
  std::vector<double> samples;
  StopReason stopped = StopReason::none;

  // The farther end of the interval, as a fraction of the median.
  std::optional<double> spread() const;
};

// Its interval is what these samples say, if they are independent.
Figure summarize(std::vector<double> samples);

// How much whole runs differ by causes that no sample of one run shows, on the host's clock and on
// a GPU's.
inline constexpr double host_drift = 0.015, gpu_drift = 0.003;

// The same with an interval that holds for other runs too. The samples of one run share their
// moment and their pages of memory, so more of them cannot narrow it below the middle 80% of the
// samples, and the drift beyond that.
Figure summarize_run(std::vector<double> samples, double drift);

}  // namespace gpulab
