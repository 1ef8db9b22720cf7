#include "check/check.hpp"

#include <future>

#include "check/diagnose/compiler_rules.hpp"
#include "check/diagnose/libraries.hpp"
#include "check/diagnose/sanitizer_rules.hpp"
#include "check/examiner.hpp"
#include "check/word.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

using Examinations = std::vector<Examination>;

Module build_for(const Subject& subject, Purpose purpose, const Machine& machine) {
  return build_module(recipe_for(subject, purpose, machine));
}

// Most files need only the lean headers, which halve the time to compile.
Module build_for_emulator(const Subject& subject) {
  Recipe recipe = recipe_for(subject, Purpose::emulating, {});
  recipe.lean_headers = true;
  if (subject.options.precompiled)
    recipe.precompiled = subject.options.precompiled->folder_for(recipe);
  Module module = build_module(recipe);
  if (!module.file.empty() || module.obstacle || module.timed_out) return module;
  recipe.lean_headers = false;
  recipe.precompiled.clear();
  return build_module(recipe);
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
  const Module module = build_for_emulator(subject);
  if (!module.file.empty() || module.obstacle) return examine(subject, module, Processor::emulator);
  if (const auto feature = missing_from_emulator(module.messages)) {
    if (const auto forbidden = forbidden_library(subject.task, {*feature}))
      return {.processor = Processor::emulator, .general = {*forbidden}};
    return not_emulated(phrase::verbatim(*feature));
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

Examination examine_openacc(const Subject& subject) {
  const bool has_gpu = !subject.machine.gpus.empty();
  Texts why_not = {phrase::emulator_chosen()};
  if (has_gpu && subject.options.on != Processor::emulator) {
    Examination real =
        examine(subject, build_for(subject, Purpose::checking, subject.machine), Processor::gpu);
    if (!real.obstacle || subject.options.on == Processor::gpu) return real;
    why_not = real.obstacle->seen;
    append(why_not, real.obstacle->advice);
  }
  if (subject.options.on == Processor::gpu)
    return obstructed(Processor::cpu, subject.machine.no_gpu);
  Machine host = subject.machine;
  host.gpus.clear();
  Examination fallback =
      examine(subject, build_for(subject, Purpose::checking, host), Processor::cpu);
  if (!fallback.cases.empty())
    fallback.general.push_back({.kind = Kind::host_fallback,
                                .weight = Weight::note,
                                .seen = {phrase::host_fallback()},
                                .advice = has_gpu ? why_not : Texts()});
  return fallback;
}

Examination unreadable(const Subject& subject, Kind kind, const Text& why) {
  const Processor for_cuda = subject.machine.gpus.empty() ? Processor::emulator : Processor::gpu;
  return {.processor = subject.task.backend == Backend::cuda ? for_cuda : Processor::cpu,
          .general = {{.kind = kind, .seen = {why}}}};
}

Examinations examine_any(const Subject& subject) {
  if (!fs::is_regular_file(subject.file))
    return {unreadable(subject, Kind::missing_file,
                       phrase::no_such_file(subject.file.filename().string()))};
  if (fs::file_size(subject.file) > max_source_bytes)
    return {unreadable(subject, Kind::too_large,
                       phrase::file_too_large(phrase::bytes(max_source_bytes)))};
  if (subject.task.backend == Backend::cuda) return examine_cuda(subject);
  if (subject.task.backend == Backend::openacc) return {examine_openacc(subject)};
  return {examine(subject, build_for(subject, Purpose::checking, subject.machine), Processor::cpu)};
}

}  // namespace

TaskReport check_file(const Subject& subject) {
  const Examinations examinations = examine_any(subject);
  TaskReport report = word(subject, choose(examinations));
  const auto is_in_doubt = [](const Examination& examination) {
    return examination.compiler_timed_out ||
           std::ranges::any_of(examination.cases, &CaseRecord::may_be_the_machine);
  };
  report.may_be_the_machine = std::ranges::any_of(examinations, is_in_doubt);
  return report;
}

}  // namespace gpulab
