// Times are skewed and have outliers, so a figure is a median, and its confidence interval is a
// pair of order statistics, which assumes nothing about the distribution.
#include "results/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace gpulab {
namespace {

// How many of n sorted samples, counted from one end, reach the end of the interval. Whatever the
// distribution, the number of samples below the true median is binomial, so this is the last rank
// at which that tail is within 2.5%.
std::size_t interval_rank(std::size_t n) {
  // The terms are kept as logarithms, since 2^-n underflows.
  double log_term = -static_cast<double>(n) * std::log(2.0), tail = 0;
  for (std::size_t rank = 0;; ++rank) {
    tail += std::exp(log_term);
    if (tail > 0.025) return rank;
    log_term += std::log(static_cast<double>(n - rank) / static_cast<double>(rank + 1));
  }
}

}  // namespace

std::optional<double> Figure::spread() const {
  if (!interval) return std::nullopt;
  return median > 0 ? std::max(median - interval->low, interval->high - median) / median : 0;
}

Figure summarize(std::vector<double> samples) {
  Figure figure;
  figure.samples = samples;
  if (samples.empty()) return figure;
  std::ranges::sort(samples);
  const std::size_t n = samples.size(), rank = interval_rank(n);
  figure.median = (samples[(n - 1) / 2] + samples[n / 2]) / 2;
  if (rank > 0) figure.interval = Interval{samples[rank - 1], samples[n - rank]};
  return figure;
}

Figure summarize_run(std::vector<double> samples, double drift) {
  Figure figure = summarize(samples);
  if (!figure.interval) return figure;
  std::ranges::sort(samples);
  const std::size_t outside = samples.size() / 10;
  figure.interval = {
      std::min(figure.interval->low, samples[outside]) * (1 - drift),
      std::max(figure.interval->high, samples[samples.size() - 1 - outside]) * (1 + drift)};
  return figure;
}

}  // namespace gpulab
