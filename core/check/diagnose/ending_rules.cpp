// Functions that do not return.
#include <csignal>

#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

Text ending_text(const Death& death) {
  switch (death.cause) {
    case Death::Cause::timeout: return phrase::timed_out(fmt::format("{:g}", death.limit));
    case Death::Cause::exit: return phrase::called_exit(death.exit_status);
    case Death::Cause::stack_overflow: return phrase::stack_overflow(death.stack_bytes >> 20);
    default: break;
  }
  if (death.signal == SIGKILL) return phrase::killed();
  return death.signal == 0 ? phrase::broke_connection()
                           : phrase::crashed(signal_name(death.signal));
}

void explain_address(const Death& death, const Scene& scene, Diagnosis& diagnosis) {
  if (!death.buffer || scene.is_program() || *death.buffer >= scene.problem().buffers().size()) {
    const bool is_near_null = death.offset >= 0 && death.offset < 1 << 24;
    diagnosis.advice = {is_near_null ? phrase::null_pointer() : phrase::bad_address()};
    if (const auto* index =
            evidence::first_of_type<evidence::IndexOutsideArray>(scene.evidence.events))
      diagnosis.advice = {phrase::crash_after_index(scene.line_of(index->frames))};
    return;
  }
  const Problem& problem = scene.problem();
  const BufferSpec& spec = problem.buffers()[*death.buffer];
  const std::size_t elements = problem.elements(*death.buffer);
  const std::int64_t element = death.offset / static_cast<std::int64_t>(spec.element_bytes);
  const bool is_inside = element >= 0 && std::cmp_less(element, elements);
  diagnosis.kind = is_inside ? Kind::device_pointer : Kind::out_of_bounds;
  diagnosis.seen.push_back(is_inside ? phrase::host_used(spec.name)
                                     : phrase::it_used(outside_text(spec.name, element, elements)));
  diagnosis.advice = {is_inside ? phrase::buffers_are_on_gpu() : phrase::compare_index_and_size()};
}

}  // namespace

Diagnosis diagnose(const evidence::FailedAssertion& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  const Text who = event.thread ? thread_text(*event.thread) : phrase::the_host();
  // On the host it is often the check of a call to CUDA, whose error says more.
  return {.kind = Kind::assertion,
          .weight = event.thread ? Weight::fault : Weight::cause,
          .place = place,
          .seen = {event.condition.empty() ? phrase::calls_trap(place, who)
                                           : phrase::assertion_fails(place, who, event.condition)}};
}

Diagnosis diagnose(const evidence::EndsWithoutWait& event, const Scene& scene) {
  return {.kind = Kind::not_waited,
          .weight = Weight::warning,
          .place = scene.line_of(event.running.frames),
          .seen = {phrase::ends_without_wait(operation_text(event.running, scene))},
          .advice = {phrase::output_needs_a_wait()}};
}

Diagnosis diagnose(const evidence::OutOfSteps& event, const Scene& scene) {
  using enum evidence::OutOfSteps::Sort;
  const Place place = scene.line_of(event.frames);
  Diagnosis diagnosis{.kind = Kind::timeout,
                      .place = place,
                      .advice = {event.is_proven_endless() ? phrase::loop_never_ends()
                                                           : phrase::look_at_the_loop()}};
  switch (event.sort) {
    case kernel:
      diagnosis.seen = {
          phrase::thread_runs_on(event.steps, thread_text(event.thread.value()), place)};
      break;
    case kernel_repeats:
      diagnosis.seen = {phrase::thread_goes_round(place, thread_text(event.thread.value()))};
      break;
    case host_repeats: diagnosis.seen = {phrase::host_goes_round(place)}; break;
    case calls: diagnosis.seen = {phrase::host_calls_on(event.steps, place)}; break;
    default: diagnosis.seen = {phrase::host_runs_on(event.steps, place)};
  }
  return diagnosis;
}

Diagnosis diagnose(const Death& death, const Scene& scene) {
  const Place place = scene.line_of(death.frames);
  Diagnosis diagnosis{.kind = Kind::crash,
                      .place = place,
                      .seen = {place ? phrase::ended_at(ending_text(death), place)
                                     : phrase::sentence(ending_text(death))}};
  if (scene.evidence.died_outside_function) diagnosis.seen.push_back(phrase::outside_function());
  if (death.cause == Death::Cause::timeout) {
    diagnosis.kind = Kind::timeout;
    if (place) diagnosis.advice = {phrase::look_at_the_loop()};
    if (scene.backend == Backend::openmp) diagnosis.advice.push_back(phrase::may_only_be_slow());
  } else if (death.cause == Death::Cause::stack_overflow) {
    diagnosis.kind = Kind::stack_overflow;
    diagnosis.advice = {phrase::large_arrays_on_heap()};
  } else if (death.cause == Death::Cause::exit) {
    // The emulator ends a process itself, and so does code that checks for errors.
    diagnosis.kind = Kind::exit;
    diagnosis.weight = Weight::pattern;
    diagnosis.advice = {phrase::must_return()};
  } else if (death.signal == SIGFPE) {
    diagnosis.advice = {phrase::divided_by_zero()};
  } else if (death.signal == SIGABRT) {
    diagnosis.weight = Weight::cause;  // it may be what the code does about a refused call
    diagnosis.advice = {phrase::aborted()};
  } else if (death.signal == SIGSEGV || death.signal == SIGBUS) {
    explain_address(death, scene, diagnosis);
  }
  return diagnosis;
}

Diagnosis diagnose_gpu_error(const Scene& scene) {
  const std::string& error = scene.evidence.gpu_error;
  Diagnosis diagnosis{
      .kind = Kind::gpu_fault, .weight = Weight::symptom, .seen = {phrase::gpu_stopped(error)}};
  if (mentions(error, "illegal memory")) diagnosis.advice = {phrase::illegal_access()};
  if (mentions(error, "misaligned")) diagnosis.advice = {phrase::cast_to_vector()};
  return at_last_launch(diagnosis, scene);
}

}  // namespace gpulab
