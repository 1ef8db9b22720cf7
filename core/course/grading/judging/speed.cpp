#include "course/grading/judging/speed.hpp"

#include <cmath>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "config/yaml.hpp"
#include "course/grading/judging/stall_watch.hpp"
#include "course/grading/judging/turns.hpp"
#include "machine/gpu_watch.hpp"
#include "machine/peaks.hpp"

namespace gpulab {
namespace {

// Many short turns tell more than a few long ones: each has a new process, and other luck.
constexpr double seconds_per_turn = 0.1;

SpeedRecord unjudged(std::string reason) {
  return {.status = GradeStatus::pending,
          .text = msgid("Its speed is not judged yet."),
          .reason = std::move(reason)};
}

// Ends the turns early.
struct NoTime : std::exception {
  explicit NoTime(SpeedRecord outcome) : record(std::move(outcome)) {}
  SpeedRecord record;
};

// The turns at one size.
class Race {
 public:
  Race(const Plan& plan, Bench& bench, const SpeedGoal& goal)
      : plan_(plan), bench_(bench), goal_(goal) {}

  Turn next_turn() {
    if (!was_quiet_ && is_busy()) return {.is_disturbed = true};
    const StallWatch watch;
    // Each goes first every other time.
    own_goes_first_ = !own_goes_first_;
    const Measurement first = run(own_goes_first_), second = run(!own_goes_first_);
    const Measurement& own = own_goes_first_ ? first : second;
    const Measurement& theirs = own_goes_first_ ? second : first;
    was_quiet_ = !is_busy();
    if (!was_quiet_ || watch.has_stalled() || own.disturbed || theirs.disturbed)
      return {.is_disturbed = true};
    if (!figure_of(theirs))
      throw NoTime(unjudged(
          fmt::format("{} has no time here: {}{}", goal_.against, theirs.reason, theirs.no_trace)));
    if (is_failure(own.status)) return after_failure(own);
    if (!figure_of(own) || !own.suspect.empty())
      throw NoTime(unjudged(own.reason + own.suspect + own.no_trace));
    return {.own_seconds = figure_of(own)->median, .their_seconds = figure_of(theirs)->median};
  }

 private:
  // A kernel's time is the GPU's, whatever the cores are doing.
  bool is_busy() const { return goal_.metric != "kernel" && busy_share() > 0; }

  const std::optional<Figure>& figure_of(const Measurement& m) const {
    return goal_.metric == "kernel" ? m.kernel : m.total;
  }

  Measurement run(bool own) {
    Measurement measurement = bench_.run(own ? plan_.jobs.back() : plan_.jobs.front());
    bench_.rest();
    return measurement;
  }

  // A time limit or a kill may be the machine's doing, so it is the second failure that counts.
  Turn after_failure(const Measurement& own) {
    if (!std::exchange(has_failed_, true)) return {.is_disturbed = true};
    throw NoTime(
        {.status = GradeStatus::failed,
         .text = translatable("It got no time in the speed test: {}.", name_of(own.status)),
         .reason = own.reason});
  }

  const Plan& plan_;
  Bench& bench_;
  const SpeedGoal& goal_;
  bool own_goes_first_ = true, was_quiet_ = false, has_failed_ = false;
};

}  // namespace

SpeedJudge::SpeedJudge(LabPointer lab, Machine machine, std::uint64_t seed)
    : lab_(std::move(lab)), machine_(std::move(machine)), seed_(seed) {}

// Written as a config, so that the plan is checked and expanded just as a user's would be.
Plan SpeedJudge::plan_for(const Task& task, const Json& size, const fs::path& file) const {
  const Json config = {{"lab", lab_->name},
                       {"plugin", fs::absolute(lab_->file)},
                       {"variants", task.speed->against},
                       {"baseline", task.speed->against},
                       {"params", size},
                       {"sources", Json::array({{{"file", file}, {"task", task.name}}})}};
  Plan plan = make_plan(parse_yaml({.name = "speed", .text = dump(config), .from_file = false}),
                        lab_->folder(), {}, ignore_warning);
  plan.seed = seed_;
  plan.timeout = std::max(plan.timeout, task.timeout);
  plan.timing.max_seconds = seconds_per_turn;
  return plan;
}

SpeedRecord SpeedJudge::time(const Task& task, const Stage& stage) {
  const SpeedGoal& goal = *task.speed;
  const bool uses_gpu =
      needs_gpu(task.backend) || needs_gpu(find_named(lab_->variants, goal.against)->backend);
  if (uses_gpu && machine_.gpus.empty()) return unjudged("it needs a GPU");
  const int gpus = gpus_needed(plan_for(task, goal.sizes.at(0), stage.file()), machine_);
  GpuTurn turn(machine_, gpus);
  if (uses_gpu && !await_alone(turn.gpus(gpus), 0)) return unjudged(another_program_text);
  if (!std::exchange(has_peaks_, true)) add_peaks(machine_, turn);
  SpeedRecord record{.status = GradeStatus::passed, .seconds = 1, .ratio = 1};
  Strings lines;
  for (const Json& size : goal.sizes) {
    const Plan plan = plan_for(task, size, stage.file());
    Bench bench(
        plan, machine_, turn,
        {.outputs = {}, .cache = stage.cache(), .confine = stage.confine(), .outside_clock = true});
    Race race(plan, bench, goal);
    TurnsResult result;
    try {
      result = take_turns(goal, [&] { return race.next_turn(); });
    } catch (const NoTime& no_time) {
      return no_time.record;
    }
    if (result.end == TurnsResult::End::busy)
      return unjudged("the machine is busy with other programs");
    if (result.end == TurnsResult::End::unsteady)
      return unjudged(
          fmt::format("it did not settle, between {} and {} of {}'s; the machine may be busy",
                      format_percent(result.low), format_percent(result.high), goal.against));
    record.sizes.push_back(
        {.size = format_params(size), .seconds = result.own_seconds, .ratio = result.ratio});
    const double weight = 1 / static_cast<double>(goal.sizes.size());
    record.seconds *= std::pow(result.own_seconds, weight);
    record.ratio *= std::pow(result.ratio, weight);
    const std::string own = format_seconds(result.own_seconds),
                      theirs = format_seconds(result.own_seconds * result.ratio),
                      share = format_percent(result.ratio);
    const char* metric = goal.metric == "kernel" ? msgid("kernel time") : msgid("total time");
    lines.push_back(goal.sizes.size() > 1
                        ? translatable("At {} its {} is {}, against {} for {}: {} of that speed.",
                                       format_params(size), metric, own, theirs, goal.against,
                                       share)
                        : translatable("Its {} is {}, against {} for {}: {} of that speed.", metric,
                                       own, theirs, goal.against, share));
  }
  record.text = join(lines, "\n");
  return record;
}

}  // namespace gpulab
