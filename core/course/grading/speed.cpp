#include "course/grading/speed.hpp"

#include "base/units.hpp"
#include "config/yaml.hpp"

namespace gpulab {
namespace {

SpeedRecord unjudged(std::string reason) {
  return {.status = GradeStatus::pending,
          .text = "Its speed is not judged yet.",
          .reason = std::move(reason)};
}

const std::optional<Figure>& figure_of(const Measurement& m, const SpeedGoal& goal) {
  return goal.metric == "kernel" ? m.kernel : m.total;
}

}  // namespace

SpeedJudge::SpeedJudge(LabPointer lab, Machine machine, std::uint64_t seed, Confine confine)
    : lab_(std::move(lab)),
      machine_(std::move(machine)),
      seed_(seed),
      confine_(std::move(confine)) {}

SpeedRecord SpeedJudge::time(const Task& task, const fs::path& file, const fs::path& cache) {
  const SpeedGoal& goal = *task.speed;
  if (machine_.gpus.empty() &&
      (needs_gpu(task.backend) || needs_gpu(find_named(lab_->variants, goal.against)->backend)))
    return unjudged("it needs a GPU");
  if (references_.empty()) add_peaks(machine_);
  // Written as a config, so that the plan is checked and expanded just as a user's would be.
  const Json config = {{"lab", lab_->name},
                       {"plugin", fs::absolute(lab_->file)},
                       {"variants", goal.against},
                       {"baseline", goal.against},
                       {"params", goal.params},
                       {"sources", Json::array({{{"file", file}, {"task", task.name}}})}};
  Plan plan = make_plan(parse_yaml({.name = "speed", .text = dump(config), .from_file = false}),
                        lab_->folder(), {}, ignore_warning);
  plan.seed = seed_;
  plan.timeout = std::max(plan.timeout, task.timeout);
  Bench bench(plan, machine_,
              {.outputs = {}, .cache = cache, .confine = confine_, .outside_clock = true});
  if (!references_.contains(task.name)) references_[task.name] = bench.run(plan.jobs.front());
  const Measurement& reference = references_[task.name];
  if (!figure_of(reference, goal))
    return unjudged(fmt::format("{} has no time here: {}{}", goal.against, reference.reason,
                                reference.no_trace));

  const Measurement m = bench.run(plan.jobs.back());
  if (is_failure(m.status))
    return {.status = GradeStatus::failed,
            .text = fmt::format("It got no time in the speed test: {}.", name_of(m.status)),
            .reason = m.reason};
  if (!figure_of(m, goal) || !m.suspect.empty()) return unjudged(m.reason + m.suspect + m.no_trace);
  const double seconds = figure_of(m, goal)->median, theirs = figure_of(reference, goal)->median;
  return {.status = GradeStatus::passed,
          .text = fmt::format("Its {} time is {}, against {} for {}: {} of that speed.",
                              goal.metric, format_seconds(seconds), format_seconds(theirs),
                              goal.against, format_percent(theirs / seconds)),
          .seconds = seconds,
          .ratio = theirs / seconds};
}

}  // namespace gpulab
