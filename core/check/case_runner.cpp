#include "check/case_runner.hpp"

#include <csignal>

#include "check/diagnose/compiler_rules.hpp"

namespace gpulab {
namespace {

// The emulator's count of steps is the same on any machine, but clocks and free memory are not.
bool may_be_the_machine(const CaseEvidence& evidence, Processor processor) {
  if (evidence::first_of_type<evidence::OutOfSteps>(evidence.events)) return false;
  const auto is_want_of_memory = [](const evidence::FailedCall& call) {
    return call.error.name == "cudaErrorMemoryAllocation";
  };
  if (processor == Processor::gpu &&
      std::ranges::any_of(evidence::all_of_type<evidence::FailedCall>(evidence.events),
                          is_want_of_memory))
    return true;
  const std::optional<Death>& death = evidence.death;
  return death && (death->cause == Death::Cause::timeout || death->signal == SIGKILL ||
                   evidence.died_outside_function || mentions(evidence.printed, "std::bad_alloc"));
}

}  // namespace

CaseRunner::CaseRunner(const Subject& subject, const Module& module, Processor processor,
                       std::stop_token stop)
    : subject_(subject),
      processor_(processor),
      trials_(subject, module.file, processor, std::move(stop)),
      lines_(module.file, subject.file, subject.options.confine),
      comma_operator_(comma_operator_in_shape(subject, module)) {}

CaseRecord CaseRunner::blank_record(const SizedCase& sized, const Team& team) const {
  const Lab& lab = *subject_.lab;
  const Problem problem(subject_.lab, sized.test.params, lab.folder());
  CaseRecord record{.sized = sized, .team = team, .processor = processor_};
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    const auto shape = problem.shape(b);
    for (const auto& spec : lab.params) {
      if (spec.type != ParamType::integer || spec.use != ParamUse::problem) continue;
      const std::int64_t value = problem.value(spec.name).integer;
      if (has(shape, static_cast<std::uint64_t>(value))) record.sides[spec.name] = value;
    }
    const BufferSpec& buffer = problem.buffers()[b];
    if (!is_output(buffer.role) || buffer.by_value || record.output_elements > 0) continue;
    record.output_elements = static_cast<std::int64_t>(problem.elements(b));
    record.output_rows =
        record.output_elements / static_cast<std::int64_t>(shape.empty() ? 1 : shape.back());
  }
  return record;
}

CaseRecord CaseRunner::skipped_record(const SizedCase& sized, const Team& team,
                                      std::optional<Text> why) const {
  CaseRecord record = blank_record(sized, team);
  record.why_skipped = std::move(why);
  return record;
}

Scene CaseRunner::scene_for(const Problem& problem, const BufferViews& views,
                            const CaseEvidence& evidence, const Team& team) {
  // Looking lines up starts a program, so it is done for all events at once, and only when needed.
  const auto line_of = [this, &evidence, has_looked = false](const Frames& frames) mutable {
    if (!std::exchange(has_looked, true)) {
      Frames all = frames;
      for (const auto& event : evidence.events) append(all, evidence::offsets_in(event));
      lines_.prefetch(all);
    }
    return lines_.find(frames);
  };
  return {.task_case = &problem,
          .views = views,
          .evidence = evidence,
          .line_of = line_of,
          .lines = &lines_,
          .sees_cuda = subject_.task.backend == Backend::cuda,
          .backend = subject_.task.backend,
          .memory = subject_.task.memory,
          .team = team,
          .comma_operator = comma_operator_};
}

// Host threads that take work as they come may leave a GPU out by chance. So one is idle only if
// it is in every one of several calls.
std::optional<Diagnosis> CaseRunner::find_idle_gpus(CaseBuffers& buffers, const Team& team,
                                                    CaseEvidence all_calls) {
  constexpr int most_calls = 8;
  for (int calls = 1;; ++calls) {
    auto idle =
        diagnose_idle_gpus(scene_for(buffers.problem, buffers.workload.views(), all_calls, team));
    if (!idle || calls == most_calls) return idle;
    append(all_calls.events,
           trials_.try_case(buffers, team, {.investigates = false, .last_round = Round::first})
               .events);
  }
}

CaseRecord CaseRunner::run(const SizedCase& sized, const Team& team, const Options& options) {
  CaseBuffers buffers(subject_, sized, trials_.arena());
  const CaseEvidence evidence = trials_.try_case(buffers, team, options);
  const Scene scene = scene_for(buffers.problem, buffers.workload.views(), evidence, team);

  CaseRecord record = blank_record(sized, team);
  record.libraries = evidence.libraries;
  for (const auto& call : scene.events<evidence::LibraryCall>())
    add_once(record.libraries, call.library);
  record.output = evidence.output;
  record.printed = evidence.printed;
  record.authors = evidence.authors;
  record.parallelism = evidence.parallelism;
  record.sampling = evidence.sampling;
  record.diagnoses = diagnose_case(scene);
  if (options.must_use_all_gpus && !evidence.went_wrong()) {
    if (auto idle = find_idle_gpus(buffers, team, evidence))
      record.diagnoses.push_back(std::move(*idle));
  }
  record.why_skipped = reason_not_judged(scene, processor_);
  // What was seen before the emulator gave up still counts. Its giving up does not.
  if (record.why_skipped)
    std::erase_if(record.diagnoses, [](const Diagnosis& diagnosis) {
      return diagnosis.kind == Kind::timeout || diagnosis.kind == Kind::exit;
    });
  if (record.has_fault() || !record.why_skipped)
    record.status =
        record.has_fault() || evidence.went_wrong() ? Judgement::failed : Judgement::passed;
  record.may_be_the_machine = record.failed() && may_be_the_machine(evidence, processor_);
  return record;
}

std::optional<double> CaseRunner::share_right_without_gpu(const SizedCase& sized,
                                                          const Team& team) {
  CaseBuffers buffers(subject_, sized, trials_.arena());
  return trials_.share_right_without_gpu(buffers, team);
}

Diagnoses CaseRunner::diagnose_dry(const SizedCase& sized, const CaseEvidence& evidence) {
  const Problem problem(subject_.lab, sized.test.params, subject_.lab->folder());
  const BufferViews none;
  return diagnose_case(scene_for(problem, none, evidence, {}));
}

}  // namespace gpulab
