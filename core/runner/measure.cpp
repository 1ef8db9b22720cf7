#include "runner/measure.hpp"

#include <random>

#include "base/clock.hpp"
#include "base/interrupt.hpp"
#include "base/units.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_samples = 1000, max_timeline = 2000;

class Wrong : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Why sampling ends now, if it does.
StopReason stop_reason(const std::vector<double>& samples, double elapsed, const Timing& timing) {
  // Six quick samples can agree by chance, so those go on a little longer.
  const bool enough = samples.size() >= 30 || elapsed >= 0.1;
  constexpr double clock_tick = 32e-9;  // a GPU's, and about what reading the host's takes
  const Figure figure = enough ? summarize(samples) : Figure();
  if (const auto spread = figure.spread();
      spread && *spread <= std::max(timing.precision, 1.01 * clock_tick / figure.median))
    return StopReason::precision;
  if (samples.size() >= max_samples) return StopReason::samples;
  return elapsed >= timing.max_seconds ? StopReason::budget : StopReason::none;
}

// Generous: caches beat memory, and tensor cores the arithmetic that the peak was measured with.
double least_possible_seconds(const Measurement& m, const Machine& machine) {
  const bool gpu = m.on_gpu();
  const Peak& peak = gpu ? machine.gpu_peak : machine.cpu_peak;
  if (peak.bytes_per_s <= 0 || peak.f32_flops <= 0) return 0;
  const double cache =
      gpu ? machine.gpus.at(0).l2_bytes : machine.cache_bytes * std::max(1, machine.cores / 4);
  const double moving = std::max(m.work.bytes / (100 * peak.bytes_per_s),
                                 (m.work.bytes - 2 * cache) / (4 * peak.bytes_per_s));
  return std::max(moving, m.work.flops / (40 * peak.f32_flops)) / m.gpus.value_or(1);
}

class Sampler {
 public:
  Sampler(const Trial& trial, Measurement& measurement)
      : trial_(trial), m_(measurement), seeds_(std::random_device()()) {}

  void run() {
    const double first_call = warm_up();
    std::vector<double> totals;
    // A CPU variant whose first call used up the budget is timed by its last call alone.
    const bool too_slow = first_call >= trial_.timing.max_seconds && !trial_.on_gpu;
    StopReason stopped = too_slow ? StopReason::budget : StopReason::none;
    const Stopwatch clock;
    while (stopped == StopReason::none) {
      const CallResult result = varied_call({});
      totals.push_back(result.seconds);
      returns_.push_back(result.until_return);
      stopped = stop_reason(totals, clock.seconds(), trial_.timing);
    }
    if (trial_.on_gpu) trace();
    const double last = last_call(totals);
    if (stopped == StopReason::budget) totals.push_back(last);
    m_.status = Status::ok;
    m_.first_call = first_call;
    m_.total = summarize_run(totals, host_drift);
    m_.total->stopped = stopped;
    if (trial_.on_gpu) m_.until_return = summarize(returns_).median;
    m_.suspect = suspicion();
  }

 private:
  CallResult call(const CallOptions& options) {
    throw_if_interrupted();
    trial_.between_calls();
    CallResult result = trial_.worker.call(trial_.problem, m_.params, options);
    if (!result.gpu_error.empty()) throw Wrong("the GPU reported an error: " + result.gpu_error);
    if (!(result.seconds > 0 && result.seconds <= result.runner_seconds))
      throw Wrong("its clock disagrees with the runner's");
    if (!options.trace) least_gap_ = std::min(least_gap_, result.runner_seconds - result.seconds);
    if (!result.notes.empty()) m_.notes = result.notes;
    return result;
  }

  CallResult whole_call(std::uint64_t seed, const char* when) {
    trial_.workload.refill(seed);
    CallResult result = call({.whole = true});
    const Verdict verdict = verify_whole(trial_.workload);
    if (!verdict.fault.empty()) throw Wrong(when + verdict.fault);
    if (!m_.error) m_.error = verdict.deviation;
    return result;
  }

  CallResult varied_call(const CallOptions& options) {
    trial_.problem.jitter(seeds_());
    const std::vector<Range> ranges = trial_.workload.vary(seeds_());
    CallResult result = call(options);
    if (const std::string fault = verify_ranges(trial_.workload, ranges); !fault.empty())
      throw Wrong("right at first, but in a later call " + fault);
    return result;
  }

  double warm_up() {
    const double seconds = whole_call(trial_.seed, "").seconds;
    m_.output = trial_.worker.take_output();
    trial_.after_warm_up();
    return seconds;
  }

  // A variant that only mends its last answer passes the samples, and is far slower when all inputs
  // are new.
  double last_call(const std::vector<double>& totals) {
    const double usual = summarize(totals).median;
    for (int tries = 0;; ++tries) {
      trial_.problem.jitter(seeds_());
      const double seconds = whole_call(seeds_(), "right at first, but on new inputs ").seconds;
      if (totals.empty() || seconds < 10 * usual + 0.03) return seconds;
      if (tries == 2) {
        throw Wrong(
            fmt::format("it takes {} on new inputs and {} on nearly the same ones, so it reuses "
                        "its earlier answer",
                        format_seconds(seconds), format_seconds(usual)));
      }
    }
  }

  void trace() {
    std::vector<double> kernel, h2d, d2h, busy;
    StopReason stopped = StopReason::none;
    double shortest = 0;
    if (!start_tracing()) return;
    const Stopwatch clock;
    while (stopped == StopReason::none) {
      CallResult result = varied_call({.trace = true});
      if (!ran_a_kernel(result.timeline))
        throw Wrong("the trace shows no kernel, so the result did not come from the GPU");
      const BusyTimes times = busy_times(result.timeline);
      kernel.push_back(times.kernel);
      h2d.push_back(times.h2d);
      d2h.push_back(times.d2h);
      busy.push_back(times.any);
      // The timeline that is kept is the quickest call's, which other programs disturbed least.
      const double length = std::ranges::max(result.timeline, {}, &Activity::end).end;
      if (m_.timeline.empty() || length < shortest) {
        m_.timeline = std::move(result.timeline);
        shortest = length;
      }
      stopped = stop_reason(kernel, clock.seconds(), trial_.timing);
    }
    if (m_.timeline.size() > max_timeline) m_.timeline.resize(max_timeline);
    m_.kernel = summarize_run(kernel, gpu_drift);
    m_.kernel->stopped = stopped;
    for (const auto& [figure, samples] :
         {std::pair{&m_.h2d, &h2d}, {&m_.d2h, &d2h}, {&m_.gpu_busy, &busy}}) {
      if (std::ranges::max(*samples) > 0)
        *figure = summarize_run(*samples, host_drift);  // copies go through the host
    }
  }

  // The first traced call pays for starting the tracer, and is dropped.
  bool start_tracing() {
    m_.no_trace = varied_call({.trace = true}).no_trace;
    return m_.no_trace.empty();
  }

  std::string suspicion() const {
    const double total = m_.total->median,
                 computing = m_.kernel ? std::min(total, m_.kernel->median) : total;
    if (least_gap_ > 0.02 + 0.5 * total) {
      return fmt::format("it reports {}, and by the runner's clock each call took at least {} more",
                         format_seconds(total), format_seconds(least_gap_));
    }
    const double floor = least_possible_seconds(m_, trial_.machine);
    if (computing >= floor) return "";
    return fmt::format("{} is less than this hardware needs for the work, at least {}",
                       format_seconds(computing), format_seconds(floor));
  }

  const Trial& trial_;
  Measurement& m_;
  std::mt19937_64 seeds_;  // not from the config's seed, which a variant could know
  std::vector<double> returns_;
  double least_gap_ = 1e9;
};

}  // namespace

void measure(const Trial& trial, Measurement& measurement) {
  try {
    Sampler(trial, measurement).run();
  } catch (const Wrong& wrong) {
    measurement.status = Status::wrong;
    measurement.reason = wrong.what();
  }
}

}  // namespace gpulab
