#include "check/finding.hpp"

#include "base/units.hpp"

namespace gpulab {
namespace {

// "passes at n = 1, 255, 256" where one parameter varies, and else a count.
std::string passes_text(const TaskReport& report, const Json& failing) {
  Strings values;
  for (const auto& outcome : report.cases) {
    if (outcome.test == failing) break;
    if (outcome.passed && !outcome.hidden && failing.size() == 1 && outcome.test.size() == 1 &&
        outcome.test.contains(failing.begin().key()))
      add_once(values, format_value(outcome.test.front()));
  }
  if (values.size() > 3) values.erase(values.begin() + 1, values.end() - 2);
  if (!values.empty())
    return fmt::format(" (passes at {} = {})", failing.begin().key(), join(values));
  const auto passed = std::ranges::count_if(report.cases, &CaseOutcome::passed);
  return passed == 0 ? "" : fmt::format(" (passes {} of {} cases)", passed, report.cases.size());
}

std::string headline(const TaskReport& report) {
  const std::string where = report.ran_on == "gpu"   ? "the GPU"
                            : report.ran_on == "cpu" ? "the CPU"
                                                     : "the emulator";
  if (report.status == Judgement::skipped) return "SKIPPED";
  if (report.status == Judgement::passed)
    return fmt::format("PASSED {} on {}", plural(std::ssize(report.cases), "case"), where);
  const Finding& first = report.findings.at(0);
  return first.test.empty()
             ? "FAILED"
             : "FAILED at " + format_params(first.test) + passes_text(report, first.test);
}

}  // namespace

bool TaskReport::has_error() const {
  return std::ranges::any_of(
      findings, [](const Finding& finding) { return finding.severity == Severity::error; });
}

void TaskReport::add(Finding finding) {
  const auto same = [&](const Finding& other) {
    return other.kind == finding.kind && other.place == finding.place;
  };
  std::erase_if(findings, [&](const Finding& other) {
    return same(other) && other.severity > finding.severity;
  });
  if (std::ranges::any_of(findings, same)) return;
  findings.insert(std::ranges::upper_bound(findings, finding.severity, {}, &Finding::severity),
                  std::move(finding));
}

std::string name_of(Severity severity) {
  return std::array{"error", "warning", "note"}.at(static_cast<std::size_t>(severity));
}

std::string name_of(Judgement judgement) {
  return std::array{"passed", "failed", "skipped"}.at(static_cast<std::size_t>(judgement));
}

void to_json(Json& json, const Finding& finding) {
  json = {{"severity", name_of(finding.severity)},
          {"kind", finding.kind},
          {"message", finding.message},
          {"hint", finding.hint}};
  if (finding.place) json.update({{"file", finding.place->file}, {"line", finding.place->line}});
  if (!finding.test.empty()) json["case"] = finding.test;
  for (const auto& [key, text] : {std::pair{"ran_on", &finding.ran_on},
                                  {"cells", &finding.cells},
                                  {"picture", &finding.picture}}) {
    if (!text->empty()) json[key] = *text;
  }
}

void to_json(Json& json, const TaskReport& report) {
  json = {{"task", report.task},
          {"file", report.file},
          {"status", name_of(report.status)},
          {"ran_on", report.ran_on},
          {"findings", report.findings},
          {"cases", report.cases.size()},
          {"cases_passed", std::ranges::count_if(report.cases, &CaseOutcome::passed)},
          {"compiled", report.compiled},
          {"output", report.output}};
  for (auto& finding : json["findings"]) {
    if (!finding.contains("file")) finding["file"] = report.file;
  }
  if (report.status == Judgement::skipped) json["reason"] = report.findings.at(0).message;
}

std::string report_text(const TaskReport& report) {
  std::string text;
  for (const auto& finding : report.findings) {
    const bool plain = finding.severity == Severity::error ||
                       (report.status == Judgement::skipped && text.empty());
    const std::string body = trim(finding.message + '\n' + finding.hint);
    text += plain ? body + '\n'
                  : name_of(finding.severity) + ": " + replace_all(body, "\n", "\n  ") + '\n';
    if (!finding.cells.empty()) text += '\n' + indent(finding.cells, 2) + '\n';
    if (!finding.picture.empty()) text += "A picture of the difference: " + finding.picture + '\n';
  }
  if (!trim(report.output).empty()) text += "It printed:\n" + indent(report.output, 2);
  return printable(fmt::format("{}: {}\n{}", report.file, headline(report), indent(text, 2)));
}

}  // namespace gpulab
