// What is kept of a case once it has been tried and diagnosed.
#pragma once

#include "check/collect/trial.hpp"
#include "check/diagnose/diagnosis.hpp"
#include "check/wording/report.hpp"

namespace gpulab {

struct CaseRecord {
  SizedCase sized;
  Team team = {};
  Processor processor = Processor::cpu;
  // The parameters that are as long as a side of some buffer.
  std::map<std::string, std::int64_t> sides = {};
  std::int64_t output_elements = 0, output_rows = 0;  // of the first output

  Judgement status = Judgement::skipped;
  bool may_be_the_machine = false;  // as TaskReport has it
  std::optional<Text> why_skipped = {};
  Diagnoses diagnoses = {};
  std::shared_ptr<const Comparison> output = {};
  std::string printed = {};
  Strings libraries = {};  // that it used
  std::optional<evidence::Sampling> sampling = {};
  std::vector<evidence::Authorship> authors = {};
  std::optional<evidence::Parallelism> parallelism = {};

  bool passed() const { return status == Judgement::passed; }
  bool failed() const { return status == Judgement::failed; }
  bool has(Kind kind) const { return std::ranges::count(diagnoses, kind, &Diagnosis::kind) > 0; }
  bool has_fault() const {
    return std::ranges::count(diagnoses, Weight::fault, &Diagnosis::weight) > 0;
  }
  bool is_hidden() const { return sized.test.hidden; }
  // As it is shown, with `threads` and `gpus` where they vary.
  Json shown() const {
    Json params = sized.test.shown;
    if (team.threads > 0) params["threads"] = team.threads;
    if (team.gpus > 0) params["gpus"] = team.gpus;
    return params;
  }
};

using CaseRecords = std::vector<CaseRecord>;

}  // namespace gpulab
