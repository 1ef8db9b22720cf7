// What the failing cases have in common, and the passing ones lack.
//
// Among a few dozen cases some trait will fit by accident. So one that is about sizes comes with
// predictions for cases that have not been tried, and is told only if they all come true.
#pragma once

#include "check/diagnose/case_record.hpp"

namespace gpulab {

struct Prediction {
  Json params;
  Team team = {};
  bool passes = true;
};

struct Trait {
  Diagnosis diagnosis;
  std::vector<Prediction> predictions = {};
};

// The most telling first. `sizes` are the parameters that give the buffers their shapes, and every
// case has passed or failed.
std::vector<Trait> possible_traits(const CaseRecords& cases, const Strings& sizes);

// If what is missing at the end of the output is in every case the remainder of one division: the
// first case that shows it, and its diagnosis.
std::optional<std::pair<std::size_t, Diagnosis>> dropped_remainder(const CaseRecords& cases);

}  // namespace gpulab
