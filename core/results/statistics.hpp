#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gpulab {

struct Interval {
  double low = 0, high = 0;
};

// A time in seconds: the median of its samples, with the median's 95% interval if there are at least 6.
struct Figure {
  double median = 0;
  std::optional<Interval> interval;
  std::vector<double> samples;
  std::string stopped;  // why sampling ended: "precision", "budget" or "samples"

  // The farther end of the interval, as a fraction of the median.
  std::optional<double> spread() const;
};

Figure summarize(std::vector<double> samples);

}  // namespace gpulab
