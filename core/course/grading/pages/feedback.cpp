#include "course/grading/pages/feedback.hpp"

namespace gpulab {
namespace {

std::string days_text(double days) { return points_text(days) + (days == 1 ? " day" : " days"); }

std::string lateness_remark(const Grade& grade) {
  const Lateness& lateness = grade.lateness;
  if (!lateness.unknown.empty()) return "The late rule is not applied yet.";
  if (lateness.days == 0) return "";
  std::string text = lateness.times.empty() ? "" : lateness.times + ' ';
  text +=
      lateness.is_counted ? fmt::format("It is {} late", days_text(lateness.days)) : "It is late";
  if (lateness.free_days > 0)
    text += fmt::format(", and uses {} of the free ones", days_text(lateness.free_days));
  if (grade.penalty > 0) text += fmt::format(". Points taken off: {}", points_text(grade.penalty));
  return text + '.';
}

}  // namespace

std::string points_line(double earned, double most, double pending) {
  return fmt::format(
      "{} of {} points{}", points_text(earned), points_text(most),
      pending > 0 ? fmt::format(" so far; {} not judged yet", points_text(pending)) : "");
}

Strings remarks_on(const Grade& grade) {
  Strings remarks;
  if (grade.partner)
    remarks.push_back(fmt::format("This is the work that {} handed in.", grade.partner->label));
  if (grade.is_set_by_hand) {
    remarks.emplace_back("The instructor set this score.");
  } else if (grade.extra != 0) {
    remarks.push_back(
        fmt::format("That includes {} from the instructor.", points_text(grade.extra)));
  }
  append(remarks, {lateness_remark(grade), grade.comment});
  std::erase(remarks, "");
  return remarks;
}

std::string part_feedback(const GradePart& part, const StudentRecord& record) {
  if (part.sort == GradePart::Sort::marked) return "";
  const TaskRecord& task = record.at(part.task);
  if (part.sort == GradePart::Sort::speed)
    return task.status == GradeStatus::failed ? "Only right code is timed.\n"
                                              : task.speed.text + '\n';
  Strings groups;
  for (const auto& [name, passed] : task.groups)
    groups.push_back(name + (passed ? " passed" : " failed"));
  std::string text = (task.problem.empty() ? "" : task.problem + '\n') + task.feedback;
  if (groups.size() > 1 && part.earned > 0)
    text += fmt::format("Groups of cases: {}.\n", join(groups));
  for (const auto& [name, points, is_met] : part.requirements) {
    // Code that is wrong throughout has no technique to speak of.
    if (!is_met.has_value() || (task.status == GradeStatus::failed && part.earned == 0)) continue;
    text += fmt::format("The requirement \"{}\" is {}: {}.\n", name, *is_met ? "met" : "not met",
                        points_line(*is_met ? points : 0, points, 0));
  }
  return text;
}

std::string feedback_text(const std::string& lab, const Grade& grade) {
  std::string text = fmt::format("{}, {}: {}\n", grade.student.label, lab,
                                 points_line(grade.earned, grade.most, grade.pending));
  for (const auto& remark : remarks_on(grade)) text += remark + '\n';
  for (const auto& note : grade.file_notes) text += fmt::format("Of the files: {}\n", note);
  if (!grade.alias.empty() && std::ranges::any_of(grade.parts, &GradePart::is_ranked))
    text += fmt::format("On the leaderboard you are {}.\n", grade.alias);
  for (const auto& part : grade.parts) {
    const bool is_replaced = part.by_hand && part.sort != GradePart::Sort::marked;
    text += fmt::format(
        "\n{}: {}{}\n{}", part.name, points_line(part.earned, part.most, part.pending),
        is_replaced ? ", set by the instructor" : "", indent(part_feedback(part, grade.record), 2));
  }
  return printable(text);
}

}  // namespace gpulab
