// The student is shown one failing case: the one whose best diagnosis weighs most, and among equals
// the first that was run, which is the smallest. A case that may be shown beats a hidden one.
#include "check/choose.hpp"

#include "base/units.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_remarks = 8;

bool is_same(const Diagnosis& a, const Diagnosis& b) {
  return a.kind == b.kind && a.place == b.place;
}

Severity severity_of_remark(const Diagnosis& diagnosis) {
  return diagnosis.weight == Weight::note ? Severity::note : Severity::warning;
}

// What also happens in cases that pass is not why this one fails.
Weight weight_in(const Examination& examination, const Diagnosis& diagnosis) {
  const auto has_it_too = [&](const CaseRecord& record) {
    return record.passed() && std::ranges::any_of(record.diagnoses, [&](const Diagnosis& other) {
             // An empty launch on the same line is another matter than a refused one.
             const bool is_as_grave =
                 other.weight != Weight::empty_launch || diagnosis.weight == Weight::empty_launch;
             return is_same(diagnosis, other) && is_as_grave;
           });
  };
  return diagnosis.weight < Weight::fault && !diagnosis.may_pass_by_luck &&
                 std::ranges::any_of(examination.cases, has_it_too)
             ? std::min(diagnosis.weight, Weight::warning)
             : diagnosis.weight;
}

struct Lead {
  const Examination* examination = nullptr;
  const CaseRecord* record = nullptr;
  const Diagnosis* diagnosis = nullptr;
  Weight weight = Weight::note;

  auto worth() const { return std::pair{record && !record->is_hidden(), weight}; }
};

Lead lead_of(const Examination& examination) {
  Lead best;
  for (const CaseRecord& record : examination.cases) {
    if (!record.failed()) continue;
    for (const Diagnosis& diagnosis : record.diagnoses) {
      const Lead lead{.examination = &examination,
                      .record = &record,
                      .diagnosis = &diagnosis,
                      .weight = weight_in(examination, diagnosis)};
      if (!best.record || lead.worth() > best.worth()) best = lead;
    }
  }
  return best;
}

// The emulator knows lines and threads, where a GPU shows only what came of them. So its account is
// kept whenever it has one.
Lead lead_of(const std::vector<Examination>& examinations) {
  Lead best;
  for (const Examination& examination : examinations) {
    const Lead lead = lead_of(examination);
    if (!lead.record) continue;
    const bool has_account =
        best.record && !best.record->is_hidden() && best.weight > Weight::pattern;
    if (!best.record || (!has_account && lead.worth() > best.worth())) best = lead;
  }
  return best;
}

class Chooser {
 public:
  explicit Chooser(const std::vector<Examination>& examinations) : all_(examinations) {
    for (const Examination& examination : all_) {
      if (!examination.obstacle) judged_.push_back(&examination);
      selection_.compiled |= examination.compiled;
    }
  }

  Selection choose() {
    if (judged_.empty()) {
      selection_.ran_on = all_.back().processor;
      add({.diagnosis = *all_.back().obstacle, .severity = Severity::warning});
      return selection_;
    }
    selection_.ran_on = judged_.back()->processor;
    list_cases();
    // A file that breaks the task's rules must be rewritten, whatever else is wrong with it.
    add_general(true);
    const Lead lead = lead_of(all_);
    if (lead.record) add_failure(lead);
    const bool has_failed = !selection_.findings.empty();
    const bool has_skipped = add_skipped_cases(has_failed);
    selection_.status = has_skipped ? Judgement::skipped : Judgement::passed;
    if (has_failed) selection_.status = Judgement::failed;
    add_remarks();
    add_general(false);
    add_limits();
    if (!lead.record && !selection_.cases.empty()) selection_.output_from = selection_.cases[0];
    std::ranges::stable_sort(selection_.findings, {}, &Chosen::severity);
    return selection_;
  }

 private:
  // Unless there is one of this kind at this line.
  void add(Chosen chosen) {
    const bool is_known = std::ranges::any_of(selection_.findings, [&](const Chosen& other) {
      return is_same(other.diagnosis, chosen.diagnosis);
    });
    if (!is_known) selection_.findings.push_back(std::move(chosen));
  }

  void add_note(Kind kind, Texts seen) {
    add({.diagnosis = {.kind = kind, .weight = Weight::note, .seen = std::move(seen)},
         .severity = Severity::note});
  }

  // The real processor makes up for what the emulator could not run.
  void list_cases() {
    for (const Examination* examination : judged_) {
      for (const CaseRecord& record : examination->cases) {
        const bool is_made_up_for =
            record.status == Judgement::skipped && examination != judged_.back();
        if (!is_made_up_for) selection_.cases.push_back(&record);
      }
    }
  }

  void add_general(bool faults) {
    constexpr std::array voiding{Kind::not_on_gpu, Kind::not_parallel, Kind::forbidden_library};
    for (const Examination* examination : judged_) {
      for (const Diagnosis& diagnosis : examination->general) {
        if ((diagnosis.weight == Weight::fault) != faults) continue;
        if (diagnosis.kind == Kind::dry_call && selection_.status == Judgement::failed) continue;
        add({.diagnosis = diagnosis,
             .severity = faults ? Severity::error : severity_of_remark(diagnosis)});
        selection_.voids_all |=
            faults && (examination->cases.empty() || has(voiding, diagnosis.kind));
      }
    }
  }

  // A fault needs no more than another fault beside it. Anything less is shown with what it did to
  // the output, and with what the failing cases share.
  void add_failure(const Lead& lead) {
    const CaseRecord& record = *lead.record;
    selection_.output_from = &record;
    add({.diagnosis = *lead.diagnosis,
         .record = &record,
         .with_cells = lead.diagnosis->is_about_output});
    const Diagnosis* second = nullptr;
    for (const Diagnosis& other : record.diagnoses) {
      const bool is_wanted =
          lead.weight == Weight::fault
              ? other.weight == Weight::fault && other.kind != lead.diagnosis->kind
              : other.is_about_output && !lead.diagnosis->is_about_output;
      if (is_wanted && (!second || other.weight > second->weight)) second = &other;
    }
    if (second)
      add({.diagnosis = *second,
           .record = &record,
           .with_advice = second->weight == Weight::fault,
           .with_cells = second->is_about_output});
    const auto& trait = lead.examination->trait;
    if (trait && lead.diagnosis->kind != Kind::idle_gpus && !record.is_hidden())
      add({.diagnosis = *trait, .record = &record, .with_advice = lead.weight <= Weight::pattern});
  }

  // Of a hidden case not even the reason is told: it could be the submission's own words.
  bool add_skipped_cases(bool has_failed) {
    std::vector<const CaseRecord*> skipped;
    std::ranges::copy_if(
        selection_.cases, std::back_inserter(skipped),
        [](const CaseRecord* record) { return record->status == Judgement::skipped; });
    if (skipped.empty()) return false;
    const CaseRecord& first = *skipped[0];
    const bool is_emulated = first.processor == Processor::emulator;
    Diagnosis why{.kind = is_emulated ? Kind::unsupported : Kind::unavailable,
                  .weight = Weight::warning,
                  .seen = {phrase::hidden_not_run()}};
    if (!first.is_hidden()) {
      const std::string name = format_params(first.shown());
      why.seen = {first.why_skipped.value(),
                  skipped.size() == 1 ? phrase::not_run_at(name)
                                      : phrase::not_run_at_several(skipped.size(), name)};
    }
    if (is_emulated && !has_failed) why.advice = {judged_.back()->advice_if_skipped};
    add({.diagnosis = why, .severity = Severity::warning});
    return true;
  }

  // In a case that passes, all that was seen is a remark.
  void add_remarks() {
    const std::size_t limit = selection_.findings.size() + most_remarks;
    for (const CaseRecord* record : selection_.cases) {
      for (const Diagnosis& diagnosis : record->diagnoses) {
        const bool is_remark =
            !record->is_hidden() && (!record->failed() || diagnosis.weight <= Weight::warning);
        if (is_remark && selection_.findings.size() < limit)
          add({.diagnosis = diagnosis,
               .severity = severity_of_remark(diagnosis),
               .record = record});
      }
    }
  }

  // What the verdict does not cover.
  void add_limits() {
    for (const Examination& examination : all_) {
      const auto skipped = std::ranges::find_if(examination.cases, [](const CaseRecord& record) {
        return record.status == Judgement::skipped && !record.is_hidden();
      });
      const Text lack = examination.processor == Processor::emulator ? phrase::not_on_emulator()
                                                                     : phrase::not_run_on_gpu();
      if (examination.obstacle) {
        add_note(examination.obstacle->kind, {lack, examination.obstacle->seen.at(0)});
      } else if (skipped != examination.cases.end() && &examination != judged_.back()) {
        add_note(Kind::unsupported, {lack, skipped->why_skipped.value()});
      }
    }
    std::vector<const CaseRecord*> sampled;
    std::ranges::copy_if(
        selection_.cases, std::back_inserter(sampled),
        [](const CaseRecord* record) { return record->sampling && !record->is_hidden(); });
    if (sampled.empty() || selection_.status == Judgement::failed) return;
    const CaseRecord& largest = *sampled.back();
    if (largest.sampling->blocks == 0)
      return add_note(Kind::sampled,
                      {phrase::accesses_sampled(sampled.size(), format_params(largest.shown()))});
    add_note(Kind::sampled,
             {phrase::sampled(sampled.size(), largest.sampling->checked_blocks,
                              largest.sampling->blocks, format_params(largest.shown()))});
  }

  const std::vector<Examination>& all_;
  std::vector<const Examination*> judged_;
  Selection selection_;
};

}  // namespace

Selection choose(const std::vector<Examination>& examinations) {
  return Chooser(examinations).choose();
}

void add_requirements(Selection& selection, std::vector<JudgedRequirement> judged) {
  for (const JudgedRequirement& requirement : judged) {
    if (const auto& why = requirement.why)
      selection.findings.push_back({.diagnosis = *why, .severity = severity_of_remark(*why)});
  }
  std::ranges::stable_sort(selection.findings, {}, &Chosen::severity);
  selection.requirements = std::move(judged);
}

}  // namespace gpulab
