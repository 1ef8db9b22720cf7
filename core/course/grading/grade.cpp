#include "course/grading/grade.hpp"

namespace gpulab {
namespace {

constexpr std::string_view speed_suffix = "_speed";

// None if it is not judged. The group "" is all the cases together.
std::optional<bool> group_passed(const TaskRecord& record, const std::string& group) {
  if (group.empty()) {
    if (record.status == GradeStatus::pending) return std::nullopt;
    return record.status == GradeStatus::passed;
  }
  const auto judged = record.groups.find(group);
  if (judged == record.groups.end()) return std::nullopt;
  return judged->second;
}

GradePart correctness_part(const Task& task, const TaskRecord& record) {
  GradePart part{.name = task.name, .status = record.status, .kind = record.kind};
  for (const auto& [group, points] : task.points) {
    part.most += points;
    const std::optional<bool> passed = group_passed(record, group);
    if (!passed.has_value()) {
      part.pending += points;
    } else if (*passed) {
      part.earned += points;
    }
  }
  return part;
}

double share_earned(const SpeedGoal& goal, double ratio) {
  if (ratio >= goal.full) return 1;
  if (ratio <= goal.zero) return 0;
  return (ratio - goal.zero) / (goal.full - goal.zero);
}

// Only right code has a speed.
GradePart speed_part(const Task& task, const TaskRecord& record) {
  const SpeedGoal& goal = *task.speed;
  GradePart part{.name = task.name + std::string(speed_suffix), .most = goal.points};
  if (record.status == GradeStatus::failed || record.speed.status == GradeStatus::failed) {
    part.status = GradeStatus::failed;
  } else if (record.speed.status == GradeStatus::passed) {
    const double ratio = record.speed.ratio;
    part.ratio = ratio;
    part.earned = goal.points * share_earned(goal, ratio);
    part.status = ratio >= goal.full ? GradeStatus::passed : GradeStatus::failed;
  } else {
    part.pending = goal.points;
  }
  return part;
}

std::string points_line(double earned, double most, double pending) {
  return fmt::format(
      "{} of {} points{}", points_text(earned), points_text(most),
      pending > 0 ? fmt::format(" so far; {} not judged yet", points_text(pending)) : "");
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

Grade grade_of(const Submission& submission, const std::vector<Task>& tasks,
               const StudentRecord& record, const Marks& marks) {
  Grade grade{.student = submission.student, .id = submission.id, .late = submission.late};
  for (const auto& task : tasks) {
    TaskRecord found;
    found.problem = task.file_name() + " is not checked yet";
    if (record.contains(task.name)) found = record.at(task.name);
    grade.parts.push_back(correctness_part(task, found));
    if (!found.problem.empty()) add_once(grade.problems, found.problem);
    if (!found.reason.empty()) add_once(grade.problems, found.reason);
    if (found.status != GradeStatus::pending && grade.parts.back().pending > 0)
      grade.problems.push_back(task.file_name() + " has cases that need a GPU");
    if (!task.speed) continue;
    grade.parts.push_back(speed_part(task, found));
    if (!found.speed.reason.empty())
      grade.problems.push_back(
          fmt::format("the speed of {}: {}", task.file_name(), found.speed.reason));
  }
  for (auto& part : grade.parts) {
    if (const auto own = marks.parts.find(part.name); own != marks.parts.end()) {
      part.earned = own->second;
      part.pending = 0;
    }
    grade.most += part.most;
    grade.earned += part.earned;
    grade.pending += part.pending;
  }
  grade.extra = marks.extra;
  grade.earned += marks.extra;
  if (marks.score) {
    grade.earned = *marks.score;
    grade.pending = 0;
  }
  return grade;
}

std::string part_feedback(const GradePart& part, const StudentRecord& record) {
  if (const auto task = record.find(part.name); task != record.end()) {
    Strings groups;
    for (const auto& [name, passed] : task->second.groups)
      groups.push_back(name + (passed ? " passed" : " failed"));
    const std::string& problem = task->second.problem;
    std::string text = problem.empty() ? "" : problem + '\n';
    text += task->second.feedback;
    if (groups.size() > 1 && part.earned > 0)
      text += fmt::format("Groups of cases: {}.\n", join(groups));
    return text;
  }
  const auto task = part.name.ends_with(speed_suffix)
                        ? record.find(part.name.substr(0, part.name.size() - speed_suffix.size()))
                        : record.end();
  if (task == record.end()) return "";
  return task->second.status == GradeStatus::failed ? "Only right code is timed.\n"
                                                    : task->second.speed.text + '\n';
}

std::string feedback_text(const std::string& lab, const Grade& grade, const StudentRecord& record,
                          const Marks& marks) {
  std::string text = fmt::format("{}, {}: {}\n", grade.student, lab,
                                 points_line(grade.earned, grade.most, grade.pending));
  if (marks.score) text += "The instructor set this score.\n";
  if (marks.extra != 0 && !marks.score)
    text += fmt::format("That includes {} from the instructor.\n", points_text(marks.extra));
  if (!marks.comment.empty()) text += marks.comment + '\n';
  for (const auto& part : grade.parts) {
    text +=
        fmt::format("\n{}: {}{}\n{}", part.name, points_line(part.earned, part.most, part.pending),
                    marks.parts.contains(part.name) ? ", set by the instructor" : "",
                    indent(part_feedback(part, record), 2));
  }
  return printable(text);
}

}  // namespace gpulab
