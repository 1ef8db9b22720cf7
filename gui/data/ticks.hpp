#pragma once

#include "data/chart.hpp"

namespace gpulab {

// An axis fitted to its data.
struct Ticks {
  bool log = false;
  double low = 0, high = 1;
  std::vector<double> values;

  // Where a value lies on the axis, from 0 to 1.
  double place(double value) const;
};

// At most about `most` ticks, at round values, on a range that holds all of `data`.
Ticks fit_ticks(const ChartAxis& axis, const std::vector<double>& data, std::size_t most);
// 10k, 100 µs, 0.1×
std::string tick_label(double value, Scale scale);

}  // namespace gpulab
