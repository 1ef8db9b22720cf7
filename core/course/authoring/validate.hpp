// Proves a lab: what should pass does, and what should fail does so for the stated reason.
#pragma once

#include "check/check.hpp"

namespace gpulab {

struct Proof {
  std::string claim;  // "cuda: the starter fails"
  Judgement status = Judgement::passed;
  std::string detail = {};  // why it failed or was skipped
  bool is_needed = true;    // else the lab can be used without it, and a skip leaves no doubt
};

std::vector<Proof> validate_lab(const LabPointer& lab, const Machine& machine);

}  // namespace gpulab
