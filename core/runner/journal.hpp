#pragma once

#include <set>

#include "base/clock.hpp"
#include "config/plan.hpp"
#include "results/results.hpp"

namespace gpulab {

// A run's results with no measurement yet.
Results empty_results(const Plan& plan);

// A new name in `folder`, taken so that no other run gets it.
fs::path new_results_file(const fs::path& folder, const std::string& lab);
// The newest run in `folder` that began as `fresh`, and is unfinished or has disturbed times. Code
// is compared only where both have its hash.
std::optional<fs::path> unfinished_results_file(const fs::path& folder, const Results& fresh);
// The results in `file`, to be added to. Throws if they are of another config, other sources or
// other data.
Results resumed_results(const fs::path& file, const Plan& plan);

// The results file of a run in progress. It is rewritten often, but never for more than a twentieth
// of the time.
class Journal {
 public:
  // Writes the file at once, so that a place that cannot be written is known before anything is
  // measured.
  Journal(fs::path file, Results results);

  Results& results() { return results_; }
  const fs::path& file() const { return results_.file; }
  bool has(const Measurement& measurement) const { return done_.contains(measurement.key()); }
  // In the place of an earlier one of the same job, if there is one.
  void add(Measurement measurement);
  void save_if_due();
  // If the file cannot be written, the results go to the temporary folder, and the error says
  // where.
  void save();

 private:
  WriteLock lock_;
  Results results_;
  std::set<std::string> done_;
  bool dirty_ = false;
  Stopwatch since_save_;
  double save_seconds_ = 0;
};

}  // namespace gpulab
