// Causes that only more calls can show.
#include "check/diagnose/descriptions.hpp"

namespace gpulab {

Diagnoses diagnose_repeats(const Scene& scene) {
  const CaseEvidence& evidence = scene.evidence;
  const auto shown = [&](Kind kind, Weight weight, const Text& seen,
                         const Text& advice) -> Diagnoses {
    const Text summary =
        evidence.output ? summary_of(scene.output()) : phrase::told(evidence.fault);
    return {{.kind = kind,
             .weight = weight,
             .seen = {seen, summary},
             .advice = {advice},
             .is_about_output = true}};
  };
  if (evidence.round == Round::few_inputs_changed)
    return {{.kind = Kind::stale,
             .weight = Weight::cause,
             .seen = {phrase::misses_a_change(evidence.fault)},
             .advice = {phrase::look_for_statics()}}};
  const bool may_be_left_over = !evidence.repeats || !evidence.repeats->is_wrong_as_first_call;
  if (evidence.repeats_first_answer && may_be_left_over)
    return shown(Kind::stale, Weight::root_cause, phrase::same_answer_again(),
                 phrase::kept_from_before());
  if (!evidence.repeats) return {};
  // Memory that nothing wrote may hold anything.
  const bool has_poison =
      evidence.output &&
      !std::ranges::all_of(scene.output().got, [](double value) { return std::isfinite(value); });
  if (evidence.repeats->varies && !has_poison)
    return shown(Kind::varies, Weight::cause, phrase::result_varies(), phrase::race_or_leftover());
  // An element that is left alone is right from zeros too, if zero is its answer.
  const bool has_changed_wrongly = evidence.output && has(scene.output().marks, Mark::wrong);
  if (evidence.repeats->is_right_from_zeros && has_changed_wrongly)
    return shown(Kind::uses_old_output, Weight::cause, phrase::needs_zeros(),
                 phrase::adds_to_output());
  if (evidence.round == Round::second && may_be_left_over)
    return shown(Kind::second_call, Weight::cause, phrase::second_call_wrong(),
                 phrase::look_for_statics());
  return {};
}

}  // namespace gpulab
