// What each rung of a lab gains over the one below, and what a speedup must not be put down to.
#pragma once

#include "results/analysis.hpp"

namespace gpulab {

struct Gain {
  const Measurement* below = nullptr;
  Metric metric = Metric::total;
  double times = 0;
};

class Gains {
 public:
  explicit Gains(const Results& results);
  // Over the rung below at the same threads and knobs, or else at its fastest setting. A variant
  // with device buffers makes no copies of its own, so its gain is that of its kernels.
  std::optional<Gain> of(const Measurement& measurement) const;

 private:
  const Results* results_;
  std::map<std::string, const Measurement*> by_key_, fastest_total_, fastest_kernel_;
};

// For wherever speedups are shown: those on the CPU that are more than their threads can give.
Strings thread_cautions(const Speedups& speedups, const std::vector<const Measurement*>& shown,
                        const Words& words);
// For wherever times are shown: the variants that a setting held back.
Strings setting_cautions(const Results& results, const Speedups& speedups,
                         const std::vector<const Measurement*>& shown, const Words& words);

}  // namespace gpulab
