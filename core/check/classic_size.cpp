#include "check/classic_size.hpp"

#include "base/units.hpp"

namespace gpulab {
namespace {

// None if the call could not tell.
std::optional<bool> covers_outputs(const Subject& subject, const SizedCase& sized,
                                   const CaseEvidence& evidence) {
  const auto* totals = evidence::first_of_type<evidence::Totals>(evidence.events);
  if (!totals || !totals->stored_bytes) return std::nullopt;
  const Problem problem(subject.lab, sized.test.params, subject.lab->folder());
  double bytes = 0;
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    const BufferSpec& spec = problem.buffers()[b];
    if (is_output(spec.role) && !spec.by_value && spec.length.empty())
      bytes += static_cast<double>(problem.bytes(b));
  }
  return *totals->stored_bytes >= bytes;
}

std::optional<bool> reaches_the_end(const CaseEvidence& evidence) {
  const auto* totals = evidence::first_of_type<evidence::Totals>(evidence.events);
  return totals && totals->reach ? std::optional(*totals->reach > 0.5) : std::nullopt;
}

std::size_t launches_in(const CaseEvidence& evidence) {
  return evidence::all_of_type<evidence::Launch>(evidence.events).size();
}

// Work in chunks of a fixed size: the cases were too small to come round its loop.
bool has_untried_turns(const CaseEvidence& classic, const CaseEvidence& largest) {
  constexpr std::size_t enough_turns = 8;
  const std::size_t tried = launches_in(largest);
  return tried > 0 && tried < enough_turns && launches_in(classic) >= 2 * tried;
}

// These follow from the sizes alone, so they need no data to prove them.
bool breaks_a_limit(const Diagnosis& diagnosis, const CaseEvidence& evidence) {
  if (diagnosis.kind == Kind::bad_launch) return diagnosis.weight == Weight::refused_call;
  const auto* stray = evidence::first_of_type<evidence::StrayAccess>(evidence.events);
  return diagnosis.kind == Kind::out_of_bounds && stray && stray->access.has_negative_size();
}

bool raises_doubt(const Diagnosis& diagnosis) {
  constexpr std::array kinds{Kind::out_of_bounds, Kind::host_pointer, Kind::null_pointer,
                             Kind::cuda_error, Kind::stack_overflow};
  return has(kinds, diagnosis.kind);
}

}  // namespace

ClassicSize::ClassicSize(const Subject& subject, const Module& module, const SizedCase& largest,
                         const Team& team)
    : subject_(subject),
      team_(team),
      calls_(std::async(std::launch::async,
                        [this, &module, largest] { return make_dry_calls(module, largest); })) {}

std::vector<ClassicSize::DryCall> ClassicSize::make_dry_calls(const Module& module,
                                                              const SizedCase& largest) const {
  Trials trials(subject_, module.file, Processor::emulator);
  std::vector<DryCall> calls;
  for (SizedCase& sized : sized_cases(subject_, subject_.task.classic)) {
    if (sized.size <= largest.size) continue;
    sized.test.group = largest.test.group;
    DryCall& call = calls.emplace_back(DryCall{.sized = sized});
    try {
      call.evidence = trials.try_dry(sized, team_);
      const bool stores_too_little = covers_outputs(subject_, sized, call.evidence) == false;
      const bool stops_early = reaches_the_end(call.evidence) == false;
      // A larger size would cost right code a minute.
      const bool may_have_chunks = calls.size() == 1 && launches_in(call.evidence) > 1;
      if (!stores_too_little && !stops_early && !may_have_chunks) continue;
      // Stores may depend on the data, so a sign counts only if a real case does not give it.
      const CaseEvidence control = trials.try_dry(largest, team_);
      call.falls_short =
          (stores_too_little && covers_outputs(subject_, largest, control) == true) ||
          (stops_early && reaches_the_end(control) == true);
      call.has_untried_turns = may_have_chunks && has_untried_turns(call.evidence, control);
    } catch (const Unavailable&) {
      call.evidence.death.emplace();  // this machine has not even the addresses for it
    }
  }
  return calls;
}

CaseRecord ClassicSize::run_in_earnest(CaseRunner& runner, const DryCall& call) const {
  const SizedCase& sized = call.sized;
  // The buffers on both sides, and the comparison of a wrong output.
  constexpr double copies = 4;
  const Problem problem(subject_.lab, sized.test.params, subject_.lab->folder());
  if (copies * Workload::bytes_needed(problem) < available_memory_bytes())
    return runner.run(sized, team_,
                      {{.last_round = Round::first, .expects_wrong_output = call.falls_short}});
  return runner.skipped_record(sized, team_, phrase::dry_call_doubts());
}

void ClassicSize::conclude(CaseRunner& runner, Examination& examination) {
  std::optional<Text> note;
  bool trusts_doubts = true;
  for (const DryCall& call : calls_.get()) {
    Diagnoses diagnoses = runner.diagnose_dry(call.sized, call.evidence);
    const auto refusal = std::ranges::find_if(diagnoses, [&](const Diagnosis& diagnosis) {
      return breaks_a_limit(diagnosis, call.evidence);
    });
    if (refusal != diagnoses.end()) {
      CaseRecord& record = examination.cases.emplace_back(runner.blank_record(call.sized, team_));
      record.status = Judgement::failed;
      record.diagnoses = {*refusal};
      record.diagnoses[0].seen.push_back(phrase::dry_call_failed());
      return;
    }
    if (trusts_doubts && (call.falls_short || std::ranges::any_of(diagnoses, raises_doubt))) {
      const CaseRecord& record = examination.cases.emplace_back(run_in_earnest(runner, call));
      if (record.failed())
        examination.trait = {
            .kind = Kind::only_large, .weight = Weight::pattern, .seen = {phrase::only_classic()}};
      if (!record.passed()) return;
      trusts_doubts = false;
      continue;
    }
    if (call.has_untried_turns) {
      // With no sign of a fault, a machine that is too small for it is no reason to skip the task.
      if (CaseRecord record = run_in_earnest(runner, call); record.passed() || record.failed()) {
        const bool has_failed = examination.cases.emplace_back(std::move(record)).failed();
        if (!has_failed) continue;
        examination.trait = {.kind = Kind::only_large,
                             .weight = Weight::pattern,
                             .seen = {phrase::only_with_more_launches()}};
        return;
      }
    }
    note = (call.evidence.death ? phrase::dry_call_cut_short
                                : phrase::dry_call_passed)(format_params(call.sized.test.shown));
  }
  if (note)
    examination.general.push_back(
        {.kind = Kind::dry_call, .weight = Weight::note, .seen = {*note}});
}

}  // namespace gpulab
