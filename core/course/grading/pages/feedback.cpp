#include "course/grading/pages/feedback.hpp"

#include "base/translation.hpp"

namespace gpulab {
namespace {

std::string days_text(double days) {
  return tr(days == 1 ? "{days} day" : "{days} days", {{"days", points_text(days)}});
}

std::string lateness_remark(const Grade& grade) {
  const Lateness& lateness = grade.lateness;
  if (!lateness.unknown.empty()) return tr("The late rule is not applied yet.");
  if (lateness.days == 0) return "";
  std::string text = lateness.times.empty() ? "" : translated(lateness.times) + ' ';
  text += lateness.is_counted ? tr("It is {days} late", {{"days", days_text(lateness.days)}})
                              : tr("It is late");
  if (lateness.free_days > 0)
    text += tr(", and uses {days} of the free ones", {{"days", days_text(lateness.free_days)}});
  if (grade.penalty > 0)
    text += tr(". Points taken off: {points}", {{"points", points_text(grade.penalty)}});
  return tr("{text}.", {{"text", text}});
}

}  // namespace

std::string points_line(double earned, double most, double pending) {
  return tr(pending > 0 ? "{earned} of {most} points so far; {pending} not judged yet"
                        : "{earned} of {most} points",
            {{"earned", points_text(earned)},
             {"most", points_text(most)},
             {"pending", points_text(pending)}});
}

Strings remarks_on(const Grade& grade) {
  Strings remarks;
  if (grade.partner)
    remarks.push_back(
        tr("This is the work that {partner} handed in.", {{"partner", grade.partner->label}}));
  if (grade.is_set_by_hand) {
    remarks.push_back(tr("The instructor set this score."));
  } else if (grade.extra != 0) {
    remarks.push_back(
        tr("That includes {points} from the instructor.", {{"points", points_text(grade.extra)}}));
  }
  append(remarks, {lateness_remark(grade), grade.comment});
  std::erase(remarks, "");
  return remarks;
}

std::string part_feedback(const GradePart& part, const StudentRecord& record) {
  if (part.sort == GradePart::Sort::marked) return "";
  const TaskRecord& task = record.at(part.task);
  if (part.sort == GradePart::Sort::speed)
    return task.status == GradeStatus::failed ? tr("Only right code is timed.") + '\n'
                                              : translated(task.speed.text) + '\n';
  Strings groups;
  for (const auto& [name, passed] : task.groups)
    groups.push_back(tr(passed ? "{group} passed" : "{group} failed", {{"group", name}}));
  std::string text = (task.problem.empty() ? "" : translated(task.problem) + '\n') + task.feedback;
  if (groups.size() > 1 && part.earned > 0)
    text += tr("Groups of cases: {groups}.", {{"groups", join(groups)}}) + '\n';
  for (const auto& [name, points, is_met] : part.requirements) {
    // Code that is wrong throughout has no technique to speak of.
    if (!is_met.has_value() || (task.status == GradeStatus::failed && part.earned == 0)) continue;
    text += tr(*is_met ? "The requirement \"{name}\" is met: {points}."
                       : "The requirement \"{name}\" is not met: {points}.",
               {{"name", name}, {"points", points_line(*is_met ? points : 0, points, 0)}}) +
            '\n';
  }
  return text;
}

std::string feedback_text(const std::string& lab, const Grade& grade) {
  std::string text = fmt::format("{}, {}: {}\n", grade.student.label, lab,
                                 points_line(grade.earned, grade.most, grade.pending));
  for (const auto& remark : remarks_on(grade)) text += remark + '\n';
  for (const auto& note : grade.file_notes)
    text += tr("Of the files: {note}", {{"note", translated(note)}}) + '\n';
  if (!grade.alias.empty() && std::ranges::any_of(grade.parts, &GradePart::is_ranked))
    text += tr("On the leaderboard you are {alias}.", {{"alias", grade.alias}}) + '\n';
  for (const auto& part : grade.parts) {
    const bool is_replaced = part.by_hand && part.sort != GradePart::Sort::marked;
    text +=
        fmt::format("\n{}: {}{}\n{}", part.name, points_line(part.earned, part.most, part.pending),
                    is_replaced ? tr(", set by the instructor") : "",
                    indent(part_feedback(part, grade.record), 2));
  }
  return printable(text);
}

}  // namespace gpulab
