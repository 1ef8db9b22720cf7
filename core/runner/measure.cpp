// One measurement, in four steps:
//  1. A warm-up call, of which every output is verified.
//  2. Timed calls, until the median is precise enough or the budget is spent. Before each, a few
//     inputs change and a few outputs are poisoned, and those outputs are verified after it.
//  3. On a GPU, the same again under the tracer, for the times of kernels and copies. A slow
//     call is traced first.
//  4. A call on wholly new inputs, verified in full, which must not be much slower.
// A time that the hardware or the runner's own clock rules out is marked as suspect.
#include "runner/measure.hpp"

#include <numeric>
#include <random>

#include "base/clock.hpp"
#include "base/interrupt.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "runner/stopping.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

// The tracer costs some microseconds for each launch and copy, which is nothing in a call that
// takes this long for each, and this long in all.
constexpr double slow_activity_seconds = 5e-3, slow_call_seconds = 0.25;

class WrongResult : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Generous: caches beat memory, and tensor cores the arithmetic that the peak was measured with.
double least_possible_seconds(const Measurement& m, const Machine& machine) {
  const bool gpu = m.on_gpu();
  const Peak& peak = gpu ? machine.gpu_peak : machine.cpu_peak;
  if (peak.bytes_per_s <= 0 || peak.f32_flops <= 0) return 0;
  const double cache =
      gpu ? machine.gpus.at(0).l2_bytes : machine.cache_bytes * std::max(1, machine.cores / 4);
  // The most by which each may beat the measured peak.
  constexpr double cache_margin = 100, memory_margin = 4, arithmetic_margin = 40;
  const double from_cache = m.work.bytes / (cache_margin * peak.bytes_per_s);
  const double from_memory = (m.work.bytes - 2 * cache) / (memory_margin * peak.bytes_per_s);
  const double computing = m.work.flops / (arithmetic_margin * peak.f32_flops);
  return std::max({from_cache, from_memory, computing}) / m.gpus.value_or(1);
}

// For times with copies in them, which go through the host and so drift as it does.
std::optional<Figure> summarize_if_any(const std::vector<double>& samples) {
  if (std::ranges::max(samples) <= 0) return std::nullopt;
  return summarize_run(samples, host_drift);
}

class Sampler {
 public:
  Sampler(const Trial& trial, Measurement& measurement)
      : trial_(trial), measurement_(measurement), seeds_(std::random_device()()) {}

  void run() {
    const double first_call = warm_up();
    // A CPU variant whose first call used up the budget is timed by its last call alone.
    const bool too_slow =
        first_call >= trial_.timing.max_seconds && !trial_.on_gpu && trial_.timing.min_samples == 1;
    const StopReason stopped = too_slow ? StopReason::budget : take_samples();
    const double last = last_call();
    if (stopped == StopReason::budget) totals_.push_back(last);
    measurement_.status = Status::ok;
    measurement_.first_call = first_call;
    measurement_.total = summarize_run(totals_, host_drift);
    measurement_.total->stopped = stopped;
    if (trial_.on_gpu) measurement_.until_return = summarize(returns_).median;
    measurement_.suspect = suspicion();
  }

 private:
  CallResult call(const CallOptions& options) {
    throw_if_interrupted();
    trial_.between_calls();
    CallResult result = trial_.worker.call(trial_.problem, measurement_.params, options);
    if (!result.gpu_error.empty())
      throw WrongResult(translatable("the GPU reported an error: {}", result.gpu_error));
    if (!(result.seconds > 0 && result.seconds <= result.runner_seconds))
      throw WrongResult(msgid("its clock disagrees with the runner's"));
    if (!options.trace) least_gap_ = std::min(least_gap_, result.runner_seconds - result.seconds);
    if (!result.notes.empty()) measurement_.notes = result.notes;
    // Work can be moved there, so a reader must see how much.
    if (result.set_up_seconds && !options.trace)
      measurement_.notes[msgid("set-up, not timed")] = format_seconds(*result.set_up_seconds);
    return result;
  }

  // What is wrong goes into the gap of `failure`.
  CallResult whole_call(std::uint64_t seed, const char* failure) {
    trial_.workload.refill(seed);
    CallResult result = call({.whole = true});
    const Verdict verdict = verify_whole(trial_.workload);
    if (!verdict.fault.empty()) throw WrongResult(fill_in(failure, {{"0", verdict.fault}}));
    if (!measurement_.error) measurement_.error = verdict.deviation;
    return result;
  }

  void add_sample(const CallResult& result) {
    totals_.push_back(result.seconds);
    returns_.push_back(result.until_return);
  }

  bool is_slow() const { return totals_[0] >= slow_call_seconds; }

  // Tracing comes last, since it leaves launches slower. Only a slow call, which that cannot
  // change, is traced first, so that those calls may serve as its samples too.
  StopReason take_samples() {
    add_sample(varied_call({}));
    const bool traces_first = trial_.on_gpu && is_slow();
    if (traces_first) trace();
    const double so_far = std::accumulate(totals_.begin(), totals_.end(), 0.0);
    const Stopwatch clock;
    const auto reason = [&] {
      return stop_reason(totals_, so_far + clock.seconds(), trial_.timing);
    };
    StopReason stopped = reason();
    for (; stopped == StopReason::none; stopped = reason()) add_sample(varied_call({}));
    if (trial_.on_gpu && !traces_first) trace();
    return stopped;
  }

  CallResult varied_call(CallOptions options) {
    trial_.problem.jitter(seeds_());
    options.poisoned = trial_.workload.vary(seeds_());
    CallResult result = call(options);
    if (const std::string fault = verify_ranges(trial_.workload, options.poisoned); !fault.empty())
      throw WrongResult(translatable("right at first, but in a later call {}", fault));
    return result;
  }

  double warm_up() {
    const double seconds = whole_call(trial_.seed, "{}").seconds;
    measurement_.output = trial_.worker.take_output();
    trial_.after_warm_up();
    return seconds;
  }

  // Making and verifying all inputs is a pause, after which threads sleep, caches are cold and
  // other programs have the cores. So a short delay counts only if a call after the same pause, on
  // the same inputs again, has none.
  bool is_slowed_by_new_inputs(double seconds, double usual, std::uint64_t seed) {
    constexpr double slowdown_allowed = 10, least_delay = 5e-4, longest_waking = 0.25;
    const double delay = seconds - slowdown_allowed * usual;
    if (delay < least_delay) return false;
    return delay >= longest_waking ||
           seconds >
               slowdown_allowed * whole_call(seed, msgid("right at first, but later {}")).seconds;
  }

  // A variant that only mends its last answer passes the samples, and is far slower when all inputs
  // are new.
  double last_call() {
    const double usual = summarize(totals_).median;
    constexpr int most_tries = 4;
    for (int tries = 1;; ++tries) {
      trial_.problem.jitter(seeds_());
      const std::uint64_t seed = seeds_();
      const double seconds =
          whole_call(seed, msgid("right at first, but on new inputs {}")).seconds;
      if (totals_.empty() || !is_slowed_by_new_inputs(seconds, usual, seed)) return seconds;
      if (tries == most_tries) {
        throw WrongResult(
            translatable("it takes {} on new inputs and {} on nearly the same ones, so it reuses "
                         "its earlier answer",
                         format_seconds(seconds), format_seconds(usual)));
      }
    }
  }

  void trace() {
    std::vector<double> kernel, h2d, d2h, busy;
    StopReason stopped = StopReason::none;
    double shortest = 0;
    const Stopwatch clock;
    while (stopped == StopReason::none) {
      CallResult result = varied_call({.trace = true});
      if (!result.no_trace.empty()) {
        measurement_.no_trace = result.no_trace;
        measurement_.timeline.clear();
        return;
      }
      if (!ran_a_kernel(result.timeline))
        throw WrongResult(
            msgid("the trace shows no kernel, so the result did not come from the GPU"));
      const auto activities = static_cast<double>(result.timeline.size());
      if (is_slow() && result.seconds >= slow_activity_seconds * activities) add_sample(result);
      const BusyTimes times = busy_times(result.timeline);
      kernel.push_back(times.kernel);
      h2d.push_back(times.h2d);
      d2h.push_back(times.d2h);
      busy.push_back(times.any);
      // The timeline that is kept is the quickest call's, which other programs disturbed least.
      const double length = std::ranges::max(result.timeline, {}, &Activity::end).end;
      if (measurement_.timeline.empty() || length < shortest) {
        measurement_.timeline = std::move(result.timeline);
        shortest = length;
      }
      stopped = stop_reason(kernel, clock.seconds(), trial_.timing);
    }
    if (measurement_.timeline.size() > max_timeline) measurement_.timeline.resize(max_timeline);
    for (Activity& activity : measurement_.timeline) activity.symbol.clear();
    measurement_.kernel = summarize_run(kernel, gpu_drift);
    measurement_.kernel->stopped = stopped;
    measurement_.h2d = summarize_if_any(h2d);
    measurement_.d2h = summarize_if_any(d2h);
    measurement_.gpu_busy = summarize_if_any(busy);
  }

  std::string suspicion() const {
    const double total = measurement_.total->median;
    const double computing =
        measurement_.kernel ? std::min(total, measurement_.kernel->median) : total;
    const double honest_gap = 0.02 + 0.5 * total;  // for the messages to the worker and back
    if (least_gap_ > honest_gap) {
      return translatable(
          "it reports {}, and by the runner's clock each call took at least {} more",
          format_seconds(total), format_seconds(least_gap_));
    }
    const double floor = least_possible_seconds(measurement_, trial_.machine);
    if (computing >= floor) return "";
    return translatable("{} is less than this hardware needs for the work, at least {}",
                        format_seconds(computing), format_seconds(floor));
  }

  const Trial& trial_;
  Measurement& measurement_;
  std::mt19937_64 seeds_;  // not from the config's seed, which a variant could know
  std::vector<double> totals_, returns_;
  double least_gap_ = 1e9;  // between a call's time by the runner's clock and by its own
};

}  // namespace

void measure(const Trial& trial, Measurement& measurement) {
  try {
    Sampler(trial, measurement).run();
  } catch (const WrongResult& wrong) {
    measurement.status = Status::wrong;
    measurement.reason = wrong.what();
  }
}

}  // namespace gpulab
