#include "program/verdict.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "base/units.hpp"
#include "check/diagnose/compiler_rules.hpp"
#include "check/diagnose/rules.hpp"
#include "program/build.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_errors_told = 5, most_warnings_told = 10, most_notes_told = 6;
constexpr int first_signal_status = 128;

Diagnosis unjudged(Kind kind, Texts seen, const Text& advice) {
  return {.kind = kind, .weight = Weight::warning, .seen = std::move(seen), .advice = {advice}};
}

Finding finding_of(const Diagnosis& diagnosis, Severity severity) {
  return {.severity = severity,
          .kind = diagnosis.kind,
          .message = in_words(diagnosis.seen),
          .hint = in_words(diagnosis.advice),
          .place = diagnosis.place};
}

std::optional<Diagnosis> reason_unfinished(const ProgramRun& run, const ProgramLimits& limits,
                                           const Scene& scene) {
  if (const auto* lack = evidence::first_of_type<evidence::Unsupported>(run.events)) {
    if (lack->sort == evidence::Unsupported::Sort::too_little_memory)
      return unjudged(Kind::over_limit, {phrase::device_is_full()}, phrase::give_less_data());
    if (lack->sort == evidence::Unsupported::Sort::too_few_gpus)
      return unjudged(Kind::over_limit, {phrase::needs_more_gpus(lack->name, limits.gpus)},
                      phrase::raise_gpus());
    return unjudged(Kind::unsupported, {lack_text(*lack)}, phrase::check_on_a_gpu());
  }
  if (run.stop == ProgramRun::Stop::time) {
    Texts seen = {phrase::past_seconds(fmt::format("{:g}", limits.seconds))};
    if (run.progress.launches > 0)
      seen.push_back(
          phrase::last_launch_at(run.progress.launches, scene.line_of(run.progress.last_launch)));
    return unjudged(Kind::over_limit, seen, phrase::raise_seconds());
  }
  if (run.stop == ProgramRun::Stop::memory)
    return unjudged(Kind::over_limit, {phrase::past_memory(format_bytes(run.memory_bytes))},
                    phrase::raise_memory());
  if (run.ending.signal == SIGKILL)
    return unjudged(Kind::over_limit, {phrase::killed_by_system()}, phrase::raise_memory());
  return std::nullopt;
}

std::optional<Death> death_of(const ProgramRun& run) {
  if (run.stop != ProgramRun::Stop::none || run.ending.ok() || run.ending.signal == SIGKILL)
    return std::nullopt;
  Death death;
  death.cause = run.ending.signal == 0 ? Death::Cause::exit : Death::Cause::crash;
  death.signal = run.ending.signal;
  if (run.crash) static_cast<protocol::CrashReport&>(death) = *run.crash;
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur != RLIM_INFINITY)
    death.stack_bytes = stack.rlim_cur;
  death.exit_status = run.ending.status;
  return death;
}

// A kernel that never ran is wrong whatever the program makes of it. Other refused calls may be
// questions, such as whether there is a second GPU.
bool is_error(const Diagnosis& diagnosis, bool has_failed) {
  const bool never_ran =
      diagnosis.kind == Kind::bad_launch && diagnosis.weight == Weight::refused_call;
  return diagnosis.weight == Weight::fault || never_ran ||
         (has_failed && diagnosis.weight > Weight::warning);
}

std::optional<Diagnosis> diagnose_cast(const Scene& scene) {
  const auto* cast = evidence::first_of_type<evidence::CastOutOfRange>(scene.evidence.events);
  if (!cast) return std::nullopt;
  return unjudged(Kind::unsupported, {phrase::cast_out_of_range(scene.line_of(cast->frames))},
                  phrase::clamp_before_the_cast());
}

Diagnoses notes_on_sampling(const Scene& scene) {
  const auto samplings = scene.events<evidence::Sampling>();
  if (samplings.empty()) return {};
  const evidence::Sampling& first = samplings[0];
  const Place place = scene.line_of(first.frames);
  const Text of_blocks = first.checked_blocks == 0
                             ? phrase::launches_sampled(place)
                             : phrase::launch_sampled(first.checked_blocks, first.blocks, place);
  return {{.kind = Kind::sampled,
           .weight = Weight::note,
           .seen = {first.blocks == 0 ? phrase::program_accesses_sampled() : of_blocks}}};
}

// Each kind once for each line, the gravest first.
std::vector<Finding> findings_from(Diagnoses diagnoses, bool has_failed) {
  const auto severity_of = [&](const Diagnosis& diagnosis) {
    if (is_error(diagnosis, has_failed)) return Severity::error;
    return diagnosis.weight == Weight::note ? Severity::note : Severity::warning;
  };
  // Advice on speed gives way to what the verdict does not cover.
  std::ranges::stable_sort(diagnoses, {}, [&](const Diagnosis& diagnosis) {
    const bool is_minor = diagnosis.kind == Kind::compiler_warning ||
                          (diagnosis.weight == Weight::note && diagnosis.place);
    return std::tuple{severity_of(diagnosis), diagnosis.weight != Weight::fault, is_minor};
  });
  std::array room{most_errors_told, most_warnings_told, most_notes_told};
  std::vector<Finding> findings;
  for (const Diagnosis& diagnosis : diagnoses) {
    const bool is_known = std::ranges::any_of(findings, [&](const Finding& other) {
      return other.kind == diagnosis.kind && other.place == diagnosis.place;
    });
    std::size_t& left = room.at(static_cast<std::size_t>(severity_of(diagnosis)));
    if (is_known || left == 0) continue;
    --left;
    findings.push_back(finding_of(diagnosis, severity_of(diagnosis)));
  }
  return findings;
}

TaskReport new_report(const std::string& name) {
  return {.task = whole_program, .file = name, .ran_on = Processor::emulator, .compiled = true};
}

void show_progress(const ProgramRun& run, const ProgramLimits& limits, SourceLines& lines) {
  const auto seconds = static_cast<int>(run.seconds);
  const std::string limit = fmt::format("{:g}", limits.seconds);
  const Text text = run.progress.launches == 0
                        ? phrase::still_running(seconds, limit)
                        : phrase::still_launching(seconds, limit, run.progress.launches,
                                                  lines.find(run.progress.last_launch));
  write_all(STDERR_FILENO, in_words(text) + '\n');
}

}  // namespace

TaskReport judge_program(const std::string& name, const Command& command,
                         const ProgramLimits& limits, const Diagnoses& warnings) {
  SourceLines lines(fs::absolute(command.arguments.at(0)), {});
  const ProgramRun run = supervise(
      command, limits, [&](const ProgramRun& so_far) { show_progress(so_far, limits, lines); });
  Frames offsets;
  for (const evidence::Event& event : run.events) append(offsets, evidence::offsets_in(event));
  lines.prefetch(offsets);

  const bool is_cut_short = evidence::first_of_type<evidence::Unsupported>(run.events) != nullptr;
  const CaseEvidence evidence{.events = run.events,
                              .death = is_cut_short ? std::nullopt : death_of(run)};
  const BufferViews no_views;
  const Scene scene{
      .task_case = nullptr,
      .views = no_views,
      .evidence = evidence,
      .line_of = [&](const Frames& frames) { return lines.find(frames); },
      .lines = &lines,
      .backend = has_openacc(command.arguments[0]) ? Backend::openacc : Backend::cuda};
  std::optional<Diagnosis> unfinished = reason_unfinished(run, limits, scene);
  Diagnoses diagnoses = diagnose_case(scene);
  std::erase_if(diagnoses, [](const Diagnosis& diagnosis) { return diagnosis.kind == Kind::exit; });
  // The emulator ends a program itself after a fault, and then the status is not the program's.
  const bool has_fault = std::ranges::count(diagnoses, Weight::fault, &Diagnosis::weight) > 0;
  // Such a cast may be why the program's own test fails, unless something else is amiss too.
  const std::optional<Diagnosis> cast = diagnose_cast(scene);
  const bool has_suspect = std::ranges::any_of(diagnoses, [](const Diagnosis& diagnosis) {
    return diagnosis.weight > Weight::warning || diagnosis.kind == Kind::uninitialized_read;
  });
  if (cast && evidence.death && !has_suspect) {
    unfinished = cast;
  } else if (cast && !has_suspect) {
    diagnoses.push_back(*cast);
  }
  if (evidence.death && evidence.death->cause == Death::Cause::exit && !has_fault && !unfinished)
    diagnoses.push_back({.kind = Kind::exit,
                         .weight = Weight::symptom,
                         .seen = {phrase::ended_with_status(run.ending.status)},
                         .advice = {phrase::see_what_it_printed()}});
  if (has_fault)
    std::erase_if(diagnoses, [](const Diagnosis& diagnosis) {
      return diagnosis.kind == Kind::crash && diagnosis.weight < Weight::fault;
    });
  append(diagnoses, warnings);
  append(diagnoses, notes_on_sampling(scene));

  TaskReport report = new_report(name);
  report.output = run.output;
  report.findings = findings_from(diagnoses, evidence.death && !has_fault);
  const auto first_remark = std::ranges::partition_point(
      report.findings, [](const Finding& finding) { return finding.severity == Severity::error; });
  report.status = report.has_error() ? Judgement::failed : Judgement::skipped;
  if (unfinished) {
    report.findings.insert(first_remark, finding_of(*unfinished, Severity::warning));
    return report;
  }
  report.exit_status =
      run.ending.signal == 0 ? run.ending.status : first_signal_status + run.ending.signal;
  if (report.has_error()) return report;
  report.status = Judgement::passed;
  report.findings.push_back(
      finding_of({.kind = Kind::no_reference, .seen = {phrase::no_reference()}}, Severity::note));
  return report;
}

std::optional<Diagnosis> reason_not_built(const std::string& messages) {
  if (const auto feature = missing_from_emulator(messages))
    return unjudged(Kind::unsupported, {phrase::not_emulated(*feature)}, phrase::check_on_a_gpu());
  for (const auto& message : parse_compiler_output(messages)) {
    // GCC quotes the line. One between quotes is the program's own.
    if (mentions(message.text, "No such file") && mentions(messages, '<' + message.subject() + '>'))
      return unjudged(Kind::unavailable,
                      {phrase::header_is_missing(message.subject(), message.place)},
                      phrase::name_its_folder());
  }
  return std::nullopt;
}

TaskReport report_unbuilt(const std::string& name, const Diagnoses& diagnoses) {
  TaskReport report = new_report(name);
  report.findings = findings_from(diagnoses, false);
  report.status = report.has_error() ? Judgement::failed : Judgement::skipped;
  return report;
}

}  // namespace gpulab
