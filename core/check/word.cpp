#include "check/word.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "check/wording/cells.hpp"

namespace gpulab {
namespace {

Finding finding_from(const Chosen& chosen, const Subject& subject) {
  const Task& task = subject.task;
  const Diagnosis& diagnosis = chosen.diagnosis;
  Finding finding{.severity = chosen.severity,
                  .kind = diagnosis.kind,
                  .message = in_words(diagnosis.seen),
                  .hint = chosen.with_advice ? in_words(diagnosis.advice) : "",
                  .place = diagnosis.place,
                  .test = diagnosis.test};
  if (const auto own = task.finding_hints.find(name_of(diagnosis.kind));
      own != task.finding_hints.end())
    finding.hint = trim(finding.hint + '\n' + tr_in_lab(subject.lab->folder(), own->second));
  if (chosen.record) {
    finding.test = chosen.record->shown();
    finding.hidden = chosen.record->is_hidden();
    finding.ran_on = chosen.record->processor;
  }
  return finding;
}

// Returns a note if the picture cannot be saved.
std::optional<Finding> show_cells(const Subject& subject, const Comparison& output,
                                  Finding& finding) {
  finding.cells = cells_text(output);
  if (!output.is_grid() || output.size() == 1 || subject.options.pictures.empty())
    return std::nullopt;
  const fs::path file = subject.options.pictures / (subject.task.name + "-difference.png");
  try {
    write_file(file, difference_picture(output));
  } catch (const Error& error) {
    return Finding{
        .severity = Severity::note, .kind = Kind::no_picture, .message = translated(error.what())};
  }
  finding.picture = file.lexically_normal();
  return std::nullopt;
}

}  // namespace

TaskReport word(const Subject& subject, const Selection& selection) {
  TaskReport report{.task = subject.task.name,
                    .file = subject.file.filename(),
                    .status = selection.status,
                    .ran_on = selection.ran_on,
                    .voids_all = selection.voids_all,
                    .compiled = selection.compiled};
  std::optional<Finding> lost_picture;
  for (const Chosen& chosen : selection.findings) {
    Finding& finding = report.findings.emplace_back(finding_from(chosen, subject));
    const bool has_cells =
        chosen.with_cells && chosen.record->output && finding.kind != Kind::unwritten;
    if (has_cells) lost_picture = show_cells(subject, *chosen.record->output, finding);
  }
  if (lost_picture) report.findings.push_back(*lost_picture);
  for (const CaseRecord* record : selection.cases) {
    report.cases.push_back({.test = record->shown(),
                            .group = record->sized.test.group,
                            .hidden = record->is_hidden(),
                            .status = record->status,
                            .sampled = record->sampling.has_value()});
  }
  for (const JudgedRequirement& judged : selection.requirements)
    report.requirements.push_back({.name = judged.requirement->name, .status = judged.status});
  if (selection.output_from && !selection.output_from->is_hidden())
    report.output = selection.output_from->printed;
  return report;
}

}  // namespace gpulab
