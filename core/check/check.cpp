#include "check/check.hpp"

#include <future>

#include "check/collect/compiler_output.hpp"
#include "check/diagnose/compiler_rules.hpp"
#include "check/diagnose/libraries.hpp"
#include "check/diagnose/sanitizer_rules.hpp"
#include "check/examiner.hpp"
#include "check/requirements.hpp"
#include "check/word.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

using Examinations = std::vector<Examination>;

Module build_for(const Subject& subject, Purpose purpose, const Machine& machine) {
  return build_module(recipe_for(subject, purpose, machine));
}

Examination not_emulated(const Text& feature) {
  return {.processor = Processor::emulator,
          .obstacle = Diagnosis{.kind = Kind::unsupported,
                                .weight = Weight::warning,
                                .seen = {phrase::not_emulated(feature)},
                                .advice = {phrase::check_on_a_gpu()}}};
}

// g++ may refuse what nvcc takes. So before the file is blamed, nvcc is asked if there is one.
Examination emulate(const Subject& subject) {
  const Module module =
      build_lean_first(recipe_for(subject, Purpose::emulating, {}), subject.options.precompiled);
  if (!module.file.empty() && uses_old_cuda(module.messages) && cuda_compiler()) {
    // The emulator is lenient, but the file will be timed and graded as this nvcc builds it.
    const Module real = build_for(subject, Purpose::checking, subject.machine);
    if (real.file.empty() && !real.obstacle) return examine(subject, real, Processor::emulator);
  }
  if (!module.file.empty() || module.obstacle) return examine(subject, module, Processor::emulator);
  if (const auto feature = missing_from_emulator(module.messages)) {
    if (const auto forbidden = forbidden_library(subject.task, {*feature}))
      return {.processor = Processor::emulator, .general = {*forbidden}};
    return not_emulated(phrase::told(*feature));
  }
  Examination examination = examine(subject, module, Processor::emulator);
  const Diagnosis& first = examination.general.at(0);
  const bool may_be_valid = first.kind == Kind::compile_error || first.kind == Kind::old_cuda;
  if (may_be_valid && cuda_compiler() &&
      !build_for(subject, Purpose::checking, subject.machine).file.empty())
    return not_emulated(phrase::only_nvcc_takes(first.seen.at(0)));
  return examination;
}

Examinations examine_cuda(const Subject& subject) {
  const CheckOptions& options = subject.options;
  const bool has_gpu = !subject.machine.gpus.empty();
  if (options.on == Processor::gpu && !has_gpu)
    return {obstructed(Processor::gpu, subject.machine.no_gpu)};
  if (options.on == Processor::emulator || !has_gpu) {
    Examination emulated = emulate(subject);
    if (options.sanitize)
      emulated.general.push_back({.kind = Kind::no_sanitizer,
                                  .weight = Weight::warning,
                                  .seen = {phrase::sanitizer_needs_gpu()}});
    return {emulated};
  }
  auto built = std::async(std::launch::async,
                          [&] { return build_for(subject, Purpose::checking, subject.machine); });
  Examinations examinations;
  if (options.on != Processor::gpu) {
    const Examination& emulated = examinations.emplace_back(emulate(subject));
    // An endless kernel would hold a GPU that others may need. And a file that does not compile
    // needs no second opinion.
    if (emulated.has_hung() || (!emulated.obstacle && emulated.cases.empty())) return examinations;
  }
  Examination& real = examinations.emplace_back(examine(subject, built.get(), Processor::gpu));
  if (options.sanitize && !real.cases.empty() && !real.has_hung())
    append(real.general, diagnose_sanitizer(run_sanitizer(subject)));
  return examinations;
}

// The emulator's own build says nothing, so it takes the messages of the one for the real
// processor.
Examination emulate_directives(const Subject& subject, Module module, const Module& real) {
  if (module.file.empty() && !module.obstacle) {
    if (const auto feature = missing_from_emulator(module.messages))
      return not_emulated(phrase::told(*feature));
    const auto messages = parse_compiler_output(module.messages);
    const CompilerMessage first = messages.empty() ? CompilerMessage() : messages[0];
    return not_emulated(phrase::only_gcc_takes(first.place, first.text));
  }
  module.messages = real.messages;
  module.compiler = real.compiler;
  return examine(subject, module, Processor::emulator);
}

// A race is far more likely to show on a GPU than among a few threads of the CPU. So those can make
// up only for a case that was too large.
bool has_left_out_a_small_case(const Examination& emulated) {
  return emulated.obstacle || std::ranges::any_of(emulated.cases, [](const CaseRecord& record) {
           return record.status == Judgement::skipped && record.sized.size < large_case;
         });
}

// With more threads than cores, one that spins while it waits keeps the other from running. So
// there the time limit says nothing of a case that has ended on the emulator.
void forgive_crowding(Examination& native, int cores) {
  std::erase_if(native.cases, [&](const CaseRecord& record) {
    return record.team.threads > cores && record.has(Kind::timeout);
  });
}

// Real threads give a racy file another result on each run, so they get only one that has not
// failed.
Examinations examine_directives(const Subject& subject) {
  const std::optional<Processor> on = subject.options.on;
  const bool is_openacc = subject.task.backend == Backend::openacc;
  const Processor processor = is_openacc ? Processor::gpu : Processor::cpu;
  bool has_processor = !is_openacc || !subject.machine.gpus.empty();
  if (on == Processor::gpu && is_openacc) {
    return {has_processor ? examine(subject, build_for(subject, Purpose::checking, subject.machine),
                                    processor)
                          : obstructed(processor, subject.machine.no_gpu)};
  }
  auto for_emulator =
      std::async(std::launch::async, [&] { return build_for(subject, Purpose::emulating, {}); });
  has_processor &= on != Processor::emulator;
  Module real = build_for(subject, Purpose::checking, has_processor ? subject.machine : Machine());
  const Obstacle obstacle = real.obstacle;
  if (obstacle && is_openacc)
    real = build_for(subject, Purpose::checking, {});  // it needs no offload compiler
  if (real.file.empty()) {
    Examination refused = examine(subject, real, is_openacc ? Processor::emulator : processor);
    const bool is_about_directives = is_openacc && !refused.obstacle &&
                                     real.compiler.starts_with("g++") &&
                                     !for_emulator.get().file.empty();
    if (is_about_directives) refused.general.at(0).advice.push_back(phrase::gcc_lacks_some());
    return {refused};
  }

  Examinations examinations = {emulate_directives(subject, for_emulator.get(), real)};
  Examination& emulated = examinations[0];
  const bool has_skipped =
      std::ranges::count(emulated.cases, Judgement::skipped, &CaseRecord::status) > 0;
  if (!has_processor || emulated.has_hung() || (emulated.has_failed() && !has_skipped))
    return examinations;
  Examination native =
      obstacle ? obstructed(processor, obstacle) : examine(subject, real, processor);
  if (!is_openacc && !emulated.has_failed() && !emulated.obstacle && !has_skipped)
    forgive_crowding(native, subject.machine.cores);
  if (!is_openacc && !native.has_failed() && has_left_out_a_small_case(emulated)) {
    emulated.advice_if_skipped = phrase::right_on_real_threads();
    if (emulated.obstacle) emulated.obstacle->advice = {emulated.advice_if_skipped};
  } else {
    examinations.push_back(std::move(native));
  }
  return examinations;
}

Examination unreadable(const Subject& subject, Kind kind, const Text& why) {
  const Processor for_gpu = subject.machine.gpus.empty() ? Processor::emulator : Processor::gpu;
  return {.processor = needs_gpu(subject.task.backend) ? for_gpu : Processor::cpu,
          .general = {{.kind = kind, .seen = {why}}}};
}

Examinations examine_any(const Subject& subject) {
  Strings names = {subject.file.filename()};
  append(names, subject.task.other_sources());
  for (const std::string& name : names) {
    const fs::path file = subject.file.parent_path() / name;
    if (!fs::is_regular_file(file))
      return {unreadable(subject, Kind::missing_file, phrase::no_such_file(name))};
    if (fs::file_size(file) > max_source_bytes)
      return {unreadable(subject, Kind::too_large,
                         phrase::file_too_large(phrase::bytes(max_source_bytes)))};
  }
  if (subject.task.backend == Backend::cuda) return examine_cuda(subject);
  if (subject.task.backend != Backend::serial) return examine_directives(subject);
  return {examine(subject, build_for(subject, Purpose::checking, subject.machine), Processor::cpu)};
}

// An editor may have changed the ends of its lines.
void warn_of_changed_headers(const Subject& subject, Examination& examination) {
  for (const auto& [name, text] : subject.lab->headers) {
    const fs::path copy = subject.file.parent_path() / name;
    if (!fs::is_regular_file(copy) || split(read_file(copy), " \t\r\n") == split(text, " \t\r\n"))
      continue;
    examination.general.push_back({.kind = Kind::header_ignored,
                                   .weight = Weight::warning,
                                   .seen = {phrase::header_ignored(name)},
                                   .advice = {phrase::header_is_the_labs()}});
  }
}

}  // namespace

TaskReport check_file(const Subject& subject) {
  Examinations examinations = examine_any(subject);
  warn_of_changed_headers(subject, examinations.at(0));
  Selection selection = choose(examinations);
  add_requirements(selection, judge_requirements(subject, selection));
  TaskReport report = word(subject, selection);
  const auto is_in_doubt = [](const Examination& examination) {
    return examination.compiler_timed_out ||
           std::ranges::any_of(examination.cases, &CaseRecord::may_be_the_machine);
  };
  report.may_be_the_machine = std::ranges::any_of(examinations, is_in_doubt);
  return report;
}

}  // namespace gpulab
