#include "course/grading/marking/grade.hpp"

#include "course/grading/judging/turns.hpp"

namespace gpulab {
namespace {

constexpr std::string_view speed_suffix = "_speed";

// None if it is not judged.
std::optional<bool> outcome_in(const std::map<std::string, bool>& judged, const std::string& name) {
  const auto found = judged.find(name);
  return found == judged.end() ? std::nullopt : std::optional(found->second);
}

// The group "" is all the cases together.
std::optional<bool> group_passed(const TaskRecord& record, const std::string& group) {
  if (!group.empty()) return outcome_in(record.groups, group);
  if (record.status == GradeStatus::pending) return std::nullopt;
  return record.status == GradeStatus::passed;
}

GradePart correctness_part(const Task& task, const TaskRecord& record) {
  GradePart part{
      .name = task.name, .task = task.name, .status = record.status, .kind = record.kind};
  const auto add = [&](double points, std::optional<bool> is_earned) {
    part.most += points;
    if (!is_earned.has_value()) {
      part.pending += points;
    } else if (*is_earned) {
      part.earned += points;
    }
  };
  for (const auto& [group, points] : task.points) add(points, group_passed(record, group));
  for (const Requirement& requirement : task.requirements) {
    const std::optional<bool> is_met = outcome_in(record.requirements, requirement.name);
    add(requirement.points, is_met);
    part.requirements.push_back(
        {.name = requirement.name, .points = requirement.points, .is_met = is_met});
  }
  return part;
}

// Only right code has a speed.
GradePart speed_part(const Task& task, const TaskRecord& record) {
  const SpeedGoal& goal = *task.speed;
  GradePart part{.name = task.name + std::string(speed_suffix),
                 .sort = GradePart::Sort::speed,
                 .task = task.name,
                 .most = goal.points};
  if (record.status == GradeStatus::failed || record.speed.status == GradeStatus::failed) {
    part.status = GradeStatus::failed;
  } else if (record.speed.status == GradeStatus::passed) {
    const std::vector<SizeRecord>& sizes = record.speed.sizes;
    part.ratio = record.speed.ratio;
    part.status = GradeStatus::passed;
    for (const auto& size : sizes) {
      part.earned +=
          goal.points * share_earned(goal, size.ratio) / static_cast<double>(sizes.size());
      if (size.ratio < goal.full) part.status = GradeStatus::failed;
    }
  } else {
    part.pending = goal.points;
  }
  return part;
}

void add_unjudged(const Task& task, const TaskRecord& record, Strings& problems) {
  for (const auto& [group, points] : task.points) {
    if (points > 0 && !group_passed(record, group).has_value())
      add_once(problems, task.file_name() + " has cases that need a GPU");
  }
  for (const Requirement& requirement : task.requirements) {
    if (!record.requirements.contains(requirement.name))
      problems.push_back(fmt::format("the requirement {} of {} is not judged", requirement.name,
                                     task.file_name()));
  }
}

void add_parts_of(const Task& task, Grade& grade) {
  const TaskRecord& found =
      grade.record
          .try_emplace(task.name, TaskRecord{.problem = task.file_name() + " is not checked yet"})
          .first->second;
  grade.parts.push_back(correctness_part(task, found));
  if (!found.problem.empty()) add_once(grade.problems, found.problem);
  if (!found.reason.empty()) add_once(grade.problems, found.reason);
  if (found.status != GradeStatus::pending) add_unjudged(task, found, grade.problems);
  if (!task.speed) return;
  grade.parts.push_back(speed_part(task, found));
  if (!found.speed.reason.empty())
    grade.problems.push_back(
        fmt::format("the speed of {}: {}", task.file_name(), found.speed.reason));
}

// It still counts: it may be a bonus.
void warn_if_out_of_range(const std::string& what, double mark, double most, const Marks& marks,
                          Grade& grade, const Warn& warn) {
  if (mark >= 0 && mark <= most) return;
  const std::string text =
      fmt::format("the mark {} for {} is {}", points_text(mark), what,
                  mark < 0 ? "below 0" : "over the maximum of " + points_text(most));
  warn(fmt::format("{}: for {}, {}.", marks.place, grade.student.label, text));
  grade.problems.push_back(text);
}

}  // namespace

Strings part_names(const std::vector<Task>& tasks) {
  Strings names;
  for (const auto& task : tasks) {
    names.push_back(task.name);
    if (task.speed) names.push_back(task.name + std::string(speed_suffix));
  }
  return names;
}

void add_points(Grade& grade, const std::vector<Task>& tasks, const Rules& rules,
                const Marks& marks, const Warn& warn) {
  append(grade.problems, grade.file_notes);
  for (const auto& task : tasks) add_parts_of(task, grade);
  for (const auto& [name, most] : rules.marked)
    grade.parts.push_back(
        {.name = name, .sort = GradePart::Sort::marked, .most = most, .pending = most});
  for (auto& part : grade.parts) {
    if (const auto own = marks.parts.find(part.name); own != marks.parts.end()) {
      warn_if_out_of_range(part.name, own->second, part.most, marks, grade, warn);
      part.earned = own->second;
      part.pending = 0;
      part.by_hand = true;
      if (part.sort == GradePart::Sort::marked) part.status = GradeStatus::passed;
    }
    grade.most += part.most;
    grade.earned += part.earned;
    grade.pending += part.pending;
  }
  for (const auto& [name, points] : marks.parts) {
    if (!has(names_of(grade.parts), name))
      warn(fmt::format("{}: the mark for {} is not counted, since --tasks leaves it out.",
                       marks.place, name));
  }
  grade.comment = marks.comment;
  grade.extra = marks.extra + marks.own_extra;
  grade.earned += grade.extra;
  grade.late |= grade.lateness.days > 0;
  if (marks.score) {
    warn_if_out_of_range("the score", *marks.score, grade.most, marks, grade, warn);
    grade.is_set_by_hand = true;
    grade.earned = *marks.score;
    grade.pending = 0;
    grade.lateness.unknown.clear();
  } else if (rules.late) {
    grade.penalty = late_penalty(*rules.late, grade.lateness, grade.earned, grade.most);
    grade.earned -= grade.penalty;
  }
  if (!grade.lateness.unknown.empty()) grade.problems.push_back(grade.lateness.unknown);
}

Marks shared_marks(const Marks& of_work, const Marks& own) {
  Marks marks = own;
  marks.parts.insert(of_work.parts.begin(), of_work.parts.end());
  marks.extra += of_work.extra;
  marks.comment = trim(of_work.comment + '\n' + own.comment);
  if (!marks.score) marks.score = of_work.score;
  if (!own.handed_in && !own.days_late) {
    marks.handed_in = of_work.handed_in;
    marks.days_late = of_work.days_late;
  }
  if (!own.own_deadline && !own.extension_days) {
    marks.own_deadline = of_work.own_deadline;
    marks.extension_days = of_work.extension_days;
  }
  return marks;
}

}  // namespace gpulab
