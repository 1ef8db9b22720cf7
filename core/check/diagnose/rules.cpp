#include "check/diagnose/rules.hpp"

#include <set>

#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

// In a smaller case no code that ends takes as many steps as the emulator allows.
constexpr double largest_surely_endless = 1e5;

void add_diagnoses_of(const evidence::Events& events, const Scene& scene, Diagnoses& diagnoses) {
  const auto add = [&](const auto& event) {
    if constexpr (requires { diagnose(event, scene); }) diagnoses.push_back(diagnose(event, scene));
  };
  append(diagnoses, diagnose_data_races(events, scene));
  for (const evidence::Event& event : events) std::visit(add, event);
}

Diagnoses diagnose_output(const Scene& scene) {
  const CaseEvidence& evidence = scene.evidence;
  Diagnoses diagnoses = diagnose_circumstances(scene);
  for (const auto rules : {diagnose_unwritten, diagnose_values, diagnose_terms}) {
    if (evidence.output) append(diagnoses, rules(scene));
  }
  append(diagnoses, diagnose_repeats(scene));
  Diagnosis plain{.kind = Kind::mismatch, .weight = Weight::mismatch, .is_about_output = true};
  plain.seen = {evidence.output ? summary_of(scene.output()) : phrase::told(evidence.fault)};
  if (evidence.output && is_floating(scene.output().element))
    plain.advice = {phrase::beyond_rounding()};
  diagnoses.push_back(std::move(plain));
  return diagnoses;
}

}  // namespace

Text lack_text(const evidence::Unsupported& lack) {
  using enum evidence::Unsupported::Sort;
  switch (lack.sort) {
    case call_in_kernel: return phrase::not_emulated(phrase::call_in_kernel(lack.name));
    case blocks_wait_for_each_other: return phrase::not_emulated(phrase::waiting_blocks());
    case copy_to_const: return phrase::not_emulated(phrase::copy_to_const());
    case too_much_work: return phrase::too_much_work();
    case too_little_memory: return phrase::too_little_memory();
    case task_waits: return phrase::not_emulated(phrase::waiting_task());
    case librarys_threads: return phrase::not_emulated(phrase::librarys_threads());
    case too_many_threads: return phrase::not_emulated(phrase::so_many_threads());
    default: return phrase::not_emulated(lack.name);
  }
}

Diagnoses diagnose_case(const Scene& scene) {
  const CaseEvidence& evidence = scene.evidence;
  Diagnoses diagnoses;
  add_diagnoses_of(evidence.earlier_events, scene, diagnoses);
  add_diagnoses_of(evidence.events, scene, diagnoses);
  if (evidence.death) diagnoses.push_back(diagnose(*evidence.death, scene));
  if (!evidence.gpu_error.empty()) diagnoses.push_back(diagnose_gpu_error(scene));
  if (evidence.trespass) diagnoses.push_back(diagnose(*evidence.trespass, scene));
  if (evidence.output_changed_late)
    diagnoses.push_back({.kind = Kind::not_waited,
                         .seen = {phrase::output_changed_late()},
                         .advice = {phrase::no_wait_covers_it()}});
  if (!evidence.fault_in_reverse.empty())
    diagnoses.push_back({.kind = Kind::global_race,
                         .seen = {phrase::wrong_in_reverse(evidence.fault_in_reverse)},
                         .advice = {phrase::atomics_have_no_order()}});
  if (!evidence.fault.empty() && !evidence.trespass) append(diagnoses, diagnose_output(scene));
  mention_team_size(scene, diagnoses);
  return diagnoses;
}

// The emulator is slow, and that is not the student's fault. Only in a small case, or when the code
// is seen to go round in a circle, does running out of time show that it would on a GPU too.
std::optional<Text> reason_not_judged(const Scene& scene, Processor processor) {
  const CaseEvidence& evidence = scene.evidence;
  if (processor != Processor::emulator || !evidence.death) return std::nullopt;
  if (const auto* lack = evidence::first_of_type<evidence::Unsupported>(evidence.events))
    return lack_text(*lack);
  const auto* out = evidence::first_of_type<evidence::OutOfSteps>(evidence.events);
  const bool is_late =
      out ? !out->is_proven_endless() : evidence.death->cause == Death::Cause::timeout;
  if (is_late && size_of(scene.problem()) > largest_surely_endless) return phrase::too_much_work();
  return std::nullopt;
}

std::optional<Diagnosis> diagnose_idle_gpus(const Scene& scene) {
  const auto launches = scene.events<evidence::Launch>();
  std::set<int> busy;
  for (const auto& launch : launches) busy.insert(launch.device);
  for (const auto& call : scene.events<evidence::LibraryCall>()) busy.insert(call.device);
  for (const auto& region : scene.events<evidence::ComputeRegion>()) busy.insert(region.device);
  if (busy.empty() || std::ssize(busy) >= scene.team.gpus) return std::nullopt;
  const bool has_thread_without_device =
      std::ranges::any_of(launches, &evidence::Launch::device_by_default);
  return Diagnosis{
      .kind = Kind::idle_gpus,
      .place = launches.empty() ? Place() : scene.line_of(launches[0].frames),
      .seen = {busy.size() == 1 ? phrase::one_gpu_busy(scene.team.gpus, *busy.begin())
                                : phrase::some_gpus_busy(busy.size(), scene.team.gpus, join(busy))},
      .advice = {has_thread_without_device ? phrase::device_is_per_thread()
                                           : phrase::look_at_devices()}};
}

}  // namespace gpulab
