#include "check/check.hpp"

#include <future>

#include "check/compiler_messages.hpp"
#include "check/examiner.hpp"
#include "check/libraries.hpp"
#include "check/sanitizer.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

Module build_for(const Subject& s, Purpose purpose, const Machine& machine) {
  return build_module({s.lab->signature, s.task, s.file, purpose, machine, s.options.defines, false,
                       s.options.cache, s.options.confine});
}

TaskReport failed_report(const Subject& s, const std::vector<Finding>& findings) {
  TaskReport report{s.task.name, s.file.filename(), Judgement::failed};
  report.voids_all = true;
  for (const auto& finding : findings) report.add(finding);
  return report;
}

TaskReport judge_module(const Subject& s, const Module& module, Processor processor) {
  if (module.obstacle) return skipped_report(s, "unavailable", module.obstacle);
  TaskReport report = module.file.empty() ? failed_report(s, {}) : examine(s, module, processor);
  const std::optional<Finding> ill_made =
      module.file.empty() ? std::nullopt : misbuilt(s.task, module.file);
  const bool has_points =
      s.options.grading && std::ranges::any_of(report.cases, &CaseOutcome::passed);
  if (ill_made &&
      (report.status == Judgement::passed || has_points || ill_made->kind == "forbidden-library")) {
    report.add(*ill_made);
    std::tie(report.status, report.voids_all) = std::pair{Judgement::failed, true};
  }
  for (auto& finding : compiler_findings(s, module)) report.add(std::move(finding));
  report.ran_on = name_of(processor);
  report.compiled = !module.cached;
  return report;
}

// g++ may refuse what nvcc takes. So before the file is blamed, nvcc is asked if there is one.
TaskReport emulate(const Subject& s) {
  const Module module = build_for(s, Purpose::emulating, {});
  if (!module.file.empty() || module.obstacle) return judge_module(s, module, Processor::emulator);
  if (const auto feature = missing_from_emulator(module.messages)) {
    const auto forbidden = forbidden_library(s.task, {*feature});
    return forbidden ? failed_report(s, {*forbidden})
                     : skipped_report(s, "unsupported", not_emulated(*feature));
  }
  TaskReport report = judge_module(s, module, Processor::emulator);
  if (report.findings[0].kind != "compile-error" || !cuda_compiler() ||
      build_for(s, Purpose::checking, s.machine).file.empty())
    return report;
  return skipped_report(s, "unsupported",
                        not_emulated("something that nvcc takes and g++ does not: " +
                                     lines_of(report.findings[0].message)[0]));
}

Insight best_insight(const TaskReport& report) {
  return report.has_error() ? report.findings[0].insight : Insight::mismatch;
}

// The emulator knows lines and threads, so its account of an error is kept unless the GPU's
// explains more.
TaskReport merged(TaskReport emulated, TaskReport real) {
  if (real.status == Judgement::skipped && emulated.status == Judgement::skipped) return real;
  if (real.status == Judgement::skipped || emulated.status == Judgement::skipped) {
    TaskReport& judged = real.status == Judgement::skipped ? emulated : real;
    const Finding& why = (&judged == &real ? emulated : real).findings[0];
    judged.add({Severity::note, why.kind,
                (&judged == &real ? "Races and stray accesses may have gone unseen. "
                                  : "It was not run on the GPU. ") +
                    why.message});
    return judged;
  }
  if (real.cases.empty()) return real;
  const bool use_emulated = emulated.has_error() && best_insight(emulated) >= best_insight(real);
  TaskReport report = use_emulated ? emulated : real;
  for (const auto& finding : (use_emulated ? real : emulated).findings) {
    if (finding.severity != Severity::error) report.add(finding);
  }
  append(report.cases, (use_emulated ? real : emulated).cases);
  report.voids_all = emulated.voids_all || real.voids_all;
  report.compiled = emulated.compiled || real.compiled;
  report.ran_on = "gpu";
  return report;
}

TaskReport check_cuda(const Subject& s) {
  const bool has_gpu = !s.machine.gpus.empty();
  if (s.options.on == "gpu" && !has_gpu) return skipped_report(s, "unavailable", s.machine.no_gpu);
  if (s.options.on == "emulator" || !has_gpu) {
    TaskReport report = emulate(s);
    report.ran_on = "emulator";
    if (s.options.sanitize)
      report.add(
          {Severity::warning, "no-sanitizer", "compute-sanitizer needs a GPU, so it was not run."});
    return report;
  }
  auto built =
      std::async(std::launch::async, [&] { return build_for(s, Purpose::checking, s.machine); });
  std::optional<TaskReport> emulated =
      s.options.on == "gpu" ? std::nullopt : std::optional(emulate(s));
  // An endless kernel would hold a GPU that others may need.
  if (emulated && std::ranges::count(emulated->findings, "timeout", &Finding::kind) > 0)
    return *emulated;
  TaskReport report = judge_module(s, built.get(), Processor::gpu);
  const bool can_sanitize =
      !report.cases.empty() && std::ranges::count(report.findings, "timeout", &Finding::kind) == 0;
  if (emulated) report = merged(std::move(*emulated), std::move(report));
  if (s.options.sanitize && can_sanitize) {
    for (auto& finding : sanitizer_findings(s)) report.add(std::move(finding));
  }
  if (report.has_error()) report.status = Judgement::failed;
  return report;
}

TaskReport check_openacc(const Subject& s) {
  Obstacle why_not =
      s.machine.gpus.empty() ? s.machine.no_gpu : Obstacle{"--on emulator was given", ""};
  if (!s.machine.gpus.empty() && s.options.on != "emulator") {
    TaskReport report = judge_module(s, build_for(s, Purpose::checking, s.machine), Processor::gpu);
    if (report.status != Judgement::skipped) return report;
    why_not = {report.findings[0].message, report.findings[0].hint};
  }
  if (s.options.on == "gpu") return skipped_report(s, "unavailable", why_not);
  Machine host = s.machine;
  host.gpus.clear();
  TaskReport report = judge_module(s, build_for(s, Purpose::checking, host), Processor::cpu);
  if (!report.cases.empty()) {
    report.add({Severity::note, "host-fallback",
                "It ran on the host, where memory is shared and nothing is queued: data clauses "
                "and waits went unchecked.",
                s.machine.gpus.empty() ? "" : trim(why_not.reason + ' ' + why_not.fix)});
  }
  return report;
}

TaskReport check_any(const Subject& s) {
  if (!fs::is_regular_file(s.file))
    return failed_report(s, {{Severity::error, "missing-file",
                              fmt::format("There is no file {}.", s.file.filename().string())}});
  if (fs::file_size(s.file) > max_source_bytes)
    return failed_report(
        s, {{Severity::error, "too-large",
             fmt::format("The file is over the limit of {} bytes.", max_source_bytes)}});
  if (s.task.backend == Backend::cuda) return check_cuda(s);
  if (s.task.backend == Backend::openacc) return check_openacc(s);
  return judge_module(s, build_for(s, Purpose::checking, s.machine), Processor::cpu);
}

}  // namespace

TaskReport check_file(const Subject& subject) {
  TaskReport report = check_any(subject);
  if (report.ran_on.empty())
    report.ran_on = subject.task.backend != Backend::cuda ? "cpu"
                    : subject.machine.gpus.empty()        ? "emulator"
                                                          : "gpu";
  for (auto& finding : report.findings) {
    if (const auto own = subject.task.finding_hints.find(finding.kind);
        own != subject.task.finding_hints.end())
      finding.hint = trim(finding.hint + '\n' + own->second);
  }
  return report;
}

}  // namespace gpulab
