#include "runner/run.hpp"

#include <future>
#include <map>
#include <span>

#include "base/interrupt.hpp"
#include "base/units.hpp"
#include "machine/peaks.hpp"
#include "runner/bench.hpp"
#include "runner/traffic.hpp"

namespace gpulab {
namespace {

// A job takes about as long as the last variant's did on the same problem, or else as the recent
// ones.
class TimeLeft {
 public:
  TimeLeft(const Plan& plan, const Machine& machine)
      : plan_(plan), has_gpu_(!machine.gpus.empty()) {}

  void record(const Job& job, double seconds) {
    by_problem_[plan_.problem_key(job)] = seconds;
    // An exponential moving average.
    recent_ = recent_ ? 0.7 * *recent_ + 0.3 * seconds : seconds;
  }

  std::optional<double> estimate(std::span<const Job* const> jobs) {
    if (!recent_) return std::nullopt;
    // A few stand for all, so that a long sweep does not pay for its own estimate.
    const std::size_t stride = jobs.size() / 50 + 1;
    double seconds = 0;
    for (std::size_t j = 0; j < jobs.size(); j += stride) {
      if (!has_gpu_ && needs_gpu(plan_.entries[jobs[j]->entry].backend)) continue;
      const auto known = by_problem_.find(plan_.problem_key(*jobs[j]));
      seconds +=
          static_cast<double>(stride) * (known != by_problem_.end() ? known->second : *recent_);
    }
    return seconds;
  }

 private:
  const Plan& plan_;
  bool has_gpu_;
  std::map<std::string, double> by_problem_;
  std::optional<double> recent_;
};

// What takes all cores is done before the first measurement, and side by side.
std::map<const Job*, double> get_ready(const Plan& plan, std::vector<const Job*> jobs, Bench& bench,
                                       const RunOptions& options) {
  std::erase_if(jobs, [&](const Job* job) {
    return !plan.entries[job->entry].can_be_counted() || !bench.can_run(*job);
  });
  auto room = std::async(std::launch::async, [&] {
    for (const Job* job : jobs) bench.make_room_for(*job);
  });
  auto traffic = count_traffic(plan, jobs, options.cache, options.confine);
  room.get();
  return traffic;
}

// The peaks and the load are those of our own turn, when no other run is at work.
void record_conditions(Machine& machine, const GpuTurn& turn, Results& results, const Warn& warn) {
  add_peaks(machine, turn);
  if (machine.busy > 0)
    warn("Other programs are using the CPU, which slows the CPU variants and flatters the GPU.");
  Machine& recorded = results.machines[0];
  if (results.measurements.empty() || recorded.gpu_peak.bytes_per_s <= 0) {
    const double earlier = results.measurements.empty() ? 0 : recorded.busy;
    recorded = machine;
    recorded.busy = earlier;
  }
  recorded.busy = std::max(recorded.busy, machine.busy);
}

void run_jobs(const Plan& plan, Machine machine, Journal& journal, const RunOptions& options) {
  GpuTurn turn(machine, gpus_needed(plan, machine));
  record_conditions(machine, turn, journal.results(), options.warn);
  const fs::path outputs = fs::path(journal.file()).replace_extension(".outputs");
  Bench bench(
      plan, machine, turn,
      {.outputs = outputs, .cache = options.cache, .confine = options.confine, .heartbeat = [&] {
         journal.save_if_due();
       }});
  std::vector<const Job*> jobs;
  for (const auto& job : plan.jobs) {
    if (options.wanted(job) && !journal.has(bench.blank(job))) jobs.push_back(&job);
  }
  const std::size_t earlier = journal.results().measurements.size();
  TimeLeft time_left(plan, machine);
  const auto traffic = get_ready(plan, jobs, bench, options);
  for (std::size_t j = 0; j < jobs.size(); ++j) {
    throw_if_interrupted();
    const Job& job = *jobs[j];
    const Measurement blank = bench.blank(job);
    if (journal.has(blank)) continue;  // "all threads" and their number are the same job
    if (turn.should_give_way()) {
      bench.rest();
      journal.save();
      turn.renew();
    }
    options.on_progress({.done = earlier + j,
                         .total = earlier + jobs.size(),
                         .label = blank.variant + ", " + format_params(blank.settings()),
                         .seconds_left = time_left.estimate(std::span(jobs).subspan(j))});
    const Stopwatch clock;
    Measurement measurement = bench.run(job);
    if (measurement.status == Status::ok) time_left.record(job, clock.seconds());
    if (measurement.on_gpu() && traffic.contains(&job)) measurement.traffic = traffic.at(&job);
    VariantRecord* record = find_named(journal.results().variants, blank.variant);
    if (const Module* module = bench.module_of(job.entry); module && record) {
      record->compiler = module->compiler;
      record->flags = module->flags;
    }
    options.on_measurement(measurement);
    journal.add(std::move(measurement));
  }
}

}  // namespace

void run_plan(const Plan& plan, const Machine& machine, Journal& journal,
              const RunOptions& options) {
  try {
    run_jobs(plan, machine, journal, options);
  } catch (...) {
    journal.save();
    throw;
  }
  journal.results().complete = true;
  journal.save();
}

}  // namespace gpulab
