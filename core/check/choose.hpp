// Of all that was diagnosed, what the student is told, and in which order. No other file ranks.
#pragma once

#include "check/examination.hpp"

namespace gpulab {

struct Chosen {
  Diagnosis diagnosis;
  Severity severity = Severity::error;
  const CaseRecord* record = nullptr;
  // Advice from a lesser diagnosis would lead away from the first one's.
  bool with_advice = true;
  bool with_cells = false;
};

struct JudgedRequirement {
  const Requirement* requirement = nullptr;
  Judgement status = Judgement::skipped;
  // Why it is not met or not judged. None if that is because the file is wrong.
  std::optional<Diagnosis> why = {};
};

// It points into the examinations.
struct Selection {
  Judgement status = Judgement::skipped;
  Processor ran_on = Processor::cpu;
  bool voids_all = false, compiled = false;
  std::vector<Chosen> findings = {};
  std::vector<const CaseRecord*> cases = {};
  const CaseRecord* output_from = nullptr;  // the case whose printed text is shown
  std::vector<JudgedRequirement> requirements = {};
};

// With two examinations, the emulator's comes first.
Selection choose(const std::vector<Examination>& examinations);
void add_requirements(Selection& selection, std::vector<JudgedRequirement> judged);

}  // namespace gpulab
