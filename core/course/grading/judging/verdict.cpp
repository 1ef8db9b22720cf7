#include "course/grading/judging/verdict.hpp"

#include "base/translation.hpp"
#include "base/units.hpp"
#include "check/wording/phrases.hpp"

namespace gpulab {
namespace {

GradeStatus grade_status_of(Judgement judgement) {
  if (judgement == Judgement::skipped) return GradeStatus::pending;
  return judgement == Judgement::passed ? GradeStatus::passed : GradeStatus::failed;
}

// A group is left out unless one of its cases has failed, or all of them have passed.
std::map<std::string, bool> judge_groups(const Task& task, const TaskReport& report) {
  std::map<std::string, bool> groups;
  for (const auto& outcome : report.cases) groups.try_emplace(outcome.group, true);
  for (const auto& outcome : report.cases) {
    if (outcome.status == Judgement::skipped) groups.erase(outcome.group);
  }
  for (const auto& outcome : report.cases) {
    if (outcome.status == Judgement::failed) groups[outcome.group] = false;
  }
  const bool fails_as_a_whole =
      report.status == Judgement::failed && report.count(Judgement::failed) == 0;
  if (report.voids_all || fails_as_a_whole) {
    for (const auto& test : task.cases) groups[test.group] = false;
  }
  return groups;
}

FindingRecord record_of(const Finding& finding) {
  return {.severity = name_of(finding.severity),
          .kind = name_of(finding.kind),
          .file = finding.place ? finding.place->file : "",
          .line = finding.place ? finding.place->line : 0,
          .text = trim(finding.message + '\n' + finding.hint),
          .test = format_params(finding.test),
          .hidden = finding.hidden};
}

}  // namespace

void drop_hidden(TaskReport& report) {
  Strings groups;
  for (const auto& outcome : report.cases) {
    if (outcome.hidden && outcome.status == Judgement::failed) add_once(groups, outcome.group);
  }
  std::erase_if(report.findings, [](const Finding& finding) { return finding.hidden; });
  if (report.status != Judgement::failed || report.has_error()) return;
  report.output.clear();
  report.findings.insert(report.findings.begin(),
                         {.kind = Kind::hidden_case,
                          .message = in_words(phrase::hidden_cases_fail(join(groups))),
                          .hint = in_words(phrase::look_for_assumptions())});
}

TaskRecord verdict_of(const Task& task, TaskReport report) {
  TaskRecord record;
  record.status = grade_status_of(report.status);
  record.ran_on = name_of(report.ran_on);
  record.groups = judge_groups(task, report);
  for (const auto& [name, status] : report.requirements) {
    if (status != Judgement::skipped) record.requirements[name] = status == Judgement::passed;
  }
  if (report.has_error()) record.kind = name_of(report.findings[0].kind);
  if (report.status == Judgement::skipped)
    record.problem = translatable("{} is not judged: {}", task.file_name(),
                                  replace_all(report.findings.at(0).message, "\n", " "));
  if (report.status == Judgement::failed && report.cases.empty())
    record.problem = translatable("{} does not compile ({})", task.file_name(), record.kind);
  for (const auto& finding : report.findings) record.findings.push_back(record_of(finding));
  for (const auto& outcome : report.cases) {
    if (outcome.hidden && outcome.status == Judgement::failed)
      add_once(record.hidden_failures, format_params(outcome.test));
  }
  drop_hidden(report);
  record.feedback = report_text(report);
  return record;
}

}  // namespace gpulab
