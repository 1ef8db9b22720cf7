// What follows from measurements: speedups, rates, and the words for them. Tables, charts and
// reports all use these.
#pragma once

#include <map>
#include <optional>

#include "base/words.hpp"
#include "results/results.hpp"

namespace gpulab {

enum class Metric : std::uint8_t { total, kernel };
inline std::string name_of(Metric metric) {
  return metric == Metric::total ? msgid("total") : msgid("kernel");
}

struct Estimate {
  double value = 0;
  std::optional<Interval> interval;
};

// A time that may be shown: verified, and not below what the hardware can do.
std::optional<Estimate> time_of(const Measurement& measurement, Metric metric);
// The time spent computing: the kernels' on a GPU, the whole call's on the CPU.
std::optional<Estimate> compute_time(const Measurement& measurement);

// Runs on different days, or on two machines of one model, differ by about this much.
inline constexpr double least_change = 0.03;
enum class Change : std::uint8_t { faster, unclear, slower };
// It is clear if the intervals are apart, and the times differ by more than that.
Change change_between(const Estimate& before, const Estimate& after);

// Equal for the measurements that may be compared: of one problem, on one machine.
std::string contest_of(const Results& results, const Measurement& measurement);

// Speedups over one variant, on the same machine and the same problem. Where that variant was
// measured with several threads or knobs, its fastest setting counts, so that a speedup is never
// flattered.
class Speedups {
 public:
  // "" is the run's own baseline. Throws if the results have no such variant.
  Speedups(const Results& results, const std::string& baseline = "");
  const std::string& baseline() const { return baseline_; }
  const Measurement* baseline_for(const Measurement& measurement) const;
  std::optional<Estimate> of(const Measurement& measurement, Metric metric) const;
  // "serial", or "openmp at its fastest setting"
  std::string baseline_text() const;

 private:
  const Results* results_;
  std::string baseline_;
  std::map<std::string, const Measurement*> fastest_;
  bool several_settings_ = false;
};

// In GB/s, GFLOP/s or the lab's own unit, whichever says most about this lab.
struct RateUnit {
  double Work::* amount;
  std::string name;
};
RateUnit rate_unit(const Results& results);
std::optional<Estimate> rate_of(const Measurement& measurement, const RateUnit& unit);

// The ceilings of the processor that it ran on.
struct Roof {
  double bytes_per_s = 0, flops = 0;
  int tensor_products = 0;  // if any, `flops` is the tensor cores' peak over this
};
Roof roof_of(const Results& results, const Measurement& measurement);
// The time that the roof allows, over the time taken.
std::optional<double> share_of_peak(const Results& results, const Measurement& measurement);

// A rate above a peak is no share of it. A copy sets the peak of bandwidth, and a kernel that
// mostly reads passes that by a little, which still counts as within it.
enum class PeakStanding : std::uint8_t { unknown, within, in_cache, above };
PeakStanding peak_standing(const Results& results, const Measurement& measurement);

// The total, split so that the parts add up: copies count only where no kernel hides them.
struct Breakdown {
  double copy_in = 0, kernel = 0, copy_out = 0, rest = 0;
};
std::optional<Breakdown> breakdown_of(const Measurement& measurement);

// The settings that differ between measurements of one variant, the problem's first.
Strings swept_settings(const Results& results);
// The problem's parameters that are the same everywhere.
Json fixed_params(const Results& results);

// "1.10 ms ±2%", or "1.10 ms, up to 40.2 ms" where the interval is too lopsided for that.
std::string time_text(const Figure& figure);
// The one with the largest error for the size of its values. Null if none has an error.
const Measurement* least_exact(const Results& results);
// "exact", "3.1 ulp", "0.07% differ"
std::string error_brief(const Results& results, const Deviation& error);
// An absolute error with all its digits if it is large: 262,144.
std::string format_error(double error);
// The error as a sentence, with the absolute and relative error.
std::string error_sentence(const Results& results, const Deviation& error);

// Measurements that have no time, gathered by cause.
struct Absence {
  std::string status, reason;
  Strings variants;
  Strings places;  // the swept settings at which it happened; none if at all of them
  std::string text() const;
};
std::vector<Absence> absences(const Results& results);
// Which GPU variants had pinned and which pageable host memory, or "".
std::string pinning_text(const std::vector<const Measurement*>& measurements, const Words& words);

// One part for each function of a lab that has several, since no figure compares two of them.
std::vector<Results> split_by_function(const Results& results);

}  // namespace gpulab
