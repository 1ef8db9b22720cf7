#include "course/grading/verdict.hpp"

namespace gpulab {
namespace {

GradeStatus grade_status_of(Judgement judgement) {
  if (judgement == Judgement::skipped) return GradeStatus::pending;
  return judgement == Judgement::passed ? GradeStatus::passed : GradeStatus::failed;
}

std::map<std::string, bool> judge_groups(const Task& task, const TaskReport& report) {
  std::map<std::string, bool> groups;
  for (const auto& outcome : report.cases)
    groups.try_emplace(outcome.group, true).first->second &= outcome.passed;
  if (report.cut_short) std::erase_if(groups, [](const auto& group) { return group.second; });
  const bool no_case_failed = std::ranges::all_of(report.cases, &CaseOutcome::passed);
  if (report.voids_all || (report.status == Judgement::failed && no_case_failed)) {
    for (const auto& test : task.cases) groups[test.group] = false;
  }
  return groups;
}

// Even the kind of a finding could be the submission's own words, so only the group is told.
void drop_hidden(TaskReport& report) {
  Strings groups;
  for (const auto& outcome : report.cases) {
    if (outcome.hidden && !outcome.passed) add_once(groups, outcome.group);
  }
  std::erase_if(report.findings, [](const Finding& finding) { return finding.hidden; });
  if (report.status != Judgement::failed || report.has_error()) return;
  report.output.clear();
  report.add(
      {Severity::error, "hidden-case",
       fmt::format("It fails cases that are not shown, in: {}.", join(groups)),
       "Look for what the code assumes about sizes or values, beyond what the handout promises."});
}

}  // namespace

TaskRecord verdict_of(const Task& task, TaskReport report) {
  TaskRecord record;
  record.status = grade_status_of(report.status);
  record.ran_on = report.ran_on;
  record.groups = judge_groups(task, report);
  if (report.has_error()) record.kind = report.findings[0].kind;
  if (report.status == Judgement::skipped)
    record.problem = task.file_name() + " is not judged: " + report.findings.at(0).message;
  if (report.status == Judgement::failed && report.cases.empty())
    record.problem = fmt::format("{} does not compile ({})", task.file_name(), record.kind);
  drop_hidden(report);
  record.feedback = report_text(report);
  return record;
}

}  // namespace gpulab
