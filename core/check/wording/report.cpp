#include "check/wording/report.hpp"

#include "base/units.hpp"
#include "check/wording/phrases.hpp"

namespace gpulab {
namespace {

Text with_count_of_passes(const Text& verdict, const TaskReport& report) {
  const std::int64_t passed = report.count(Judgement::passed);
  return passed == 0 ? verdict : phrase::passes_some(verdict, passed, report.cases.size());
}

// "passes at n = 1, 255, 256" where one parameter varies, and else a count.
Text failure_at(const Json& failing, const TaskReport& report) {
  const Text verdict = phrase::failed_at(format_params(failing));
  const std::string name = failing.begin().key();
  Strings values;
  for (const auto& outcome : report.cases) {
    if (outcome.test == failing) break;
    const bool is_alike =
        failing.size() == 1 && outcome.test.size() == 1 && outcome.test.contains(name);
    if (is_alike && outcome.status == Judgement::passed && !outcome.hidden)
      add_once(values, format_value(outcome.test.front()));
  }
  if (values.size() > 3) values.erase(values.begin() + 1, values.end() - 2);
  return values.empty() ? with_count_of_passes(verdict, report)
                        : phrase::passes_at(verdict, name, join(values));
}

Text passed_where(const TaskReport& report) {
  const Text cases = phrase::cases(report.cases.size());
  if (report.ran_on == Processor::emulator) return phrase::passed_on_emulator(cases);
  return report.ran_on == Processor::gpu ? phrase::passed_on_gpu(cases)
                                         : phrase::passed_on_cpu(cases);
}

Text headline(const TaskReport& report) {
  if (report.status == Judgement::skipped) return with_count_of_passes(phrase::skipped(), report);
  if (report.status == Judgement::failed) {
    const Json& failing = report.findings.at(0).test;
    return failing.empty() ? phrase::failed() : failure_at(failing, report);
  }
  if (report.exit_status) {
    const auto warnings =
        std::ranges::count(report.findings, Severity::warning, &Finding::severity);
    return warnings == 0 ? phrase::program_passed() : phrase::program_passed_but(warnings);
  }
  Texts unmet;
  for (const auto& [name, status] : report.requirements) {
    if (status == Judgement::failed) unmet.push_back(phrase::quoted_name(name));
  }
  if (unmet.empty()) return passed_where(report);
  return (unmet.size() == 1 ? phrase::right_but : phrase::right_but_several)(passed_where(report),
                                                                             unmet);
}

std::string finding_text(const Finding& finding, bool is_reason_to_skip) {
  std::string text = trim(finding.message + '\n' + finding.hint);
  if (finding.severity != Severity::error && !is_reason_to_skip) {
    const Phrase& label = finding.severity == Severity::warning ? phrase::warning : phrase::note;
    text = in_words(label(replace_all(text, "\n", "\n  ")));
  }
  text += '\n';
  if (!finding.cells.empty()) text += '\n' + indent(finding.cells, 2) + '\n';
  if (!finding.picture.empty()) text += in_words(phrase::picture_at(finding.picture)) + '\n';
  return text;
}

}  // namespace

std::string name_of(Severity severity) {
  return std::array{"error", "warning", "note"}.at(static_cast<std::size_t>(severity));
}

std::string name_of(Judgement judgement) {
  return std::array{"passed", "failed", "skipped"}.at(static_cast<std::size_t>(judgement));
}

void to_json(Json& json, const Finding& finding) {
  json = {{"severity", name_of(finding.severity)},
          {"kind", name_of(finding.kind)},
          {"message", finding.message},
          {"hint", finding.hint}};
  if (finding.place) json.update({{"file", finding.place->file}, {"line", finding.place->line}});
  if (!finding.test.empty()) json["case"] = finding.test;
  if (finding.ran_on) json["ran_on"] = name_of(*finding.ran_on);
  if (!finding.cells.empty()) json["cells"] = finding.cells;
  if (!finding.picture.empty()) json["picture"] = finding.picture;
}

void to_json(Json& json, const TaskReport& report) {
  json = {{"task", report.task},
          {"file", report.file},
          {"status", name_of(report.status)},
          {"ran_on", name_of(report.ran_on)},
          {"findings", report.findings},
          {"cases", report.cases.size()},
          {"cases_passed", report.count(Judgement::passed)},
          {"cases_skipped", report.count(Judgement::skipped)},
          {"cases_sampled", std::ranges::count_if(report.cases, &CaseOutcome::sampled)},
          {"compiled", report.compiled},
          {"output", report.output}};
  for (auto& finding : json["findings"]) {
    if (!finding.contains("file")) finding["file"] = report.file;
  }
  for (const auto& [name, status] : report.requirements)
    json["requirements"][name] =
        status == Judgement::skipped ? Json() : Json(status == Judgement::passed);
  if (report.task == whole_program)
    json["exit_status"] = report.exit_status ? Json(*report.exit_status) : Json();
  if (report.status == Judgement::skipped) json["reason"] = report.findings.at(0).message;
}

std::string report_text(const TaskReport& report) {
  std::string text;
  for (const auto& finding : report.findings)
    text += finding_text(finding, report.status == Judgement::skipped && text.empty());
  if (!trim(report.output).empty())
    text += in_words(phrase::it_printed()) + '\n' + indent(report.output, 2);
  return printable(
      fmt::format("{}: {}\n{}", report.file, in_words(headline(report)), indent(text, 2)));
}

}  // namespace gpulab
