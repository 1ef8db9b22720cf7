// What a rule makes of the evidence.
#pragma once

#include "check/wording/phrases.hpp"
#include "evidence/kinds.hpp"

namespace gpulab {

// How much a diagnosis tells, from the least to the most. Rules only state this; choose.cpp alone
// compares them.
enum class Weight : std::uint8_t {
  note,
  warning,
  // These are errors only in a case whose result is wrong.
  mismatch,      // it is wrong, and no more is known
  pattern,       // the wrong elements have a shape
  empty_launch,  // harmless if there was no work to do
  suspect,       // something that right code does too
  cause,         // the output fits one mistake, and not its rivals
  refused_call,  // CUDA did not do what it was asked
  root_cause,    // a mistake from which refused calls and suspects may follow
  symptom,       // the GPU's own word that something happened
  // This is an error whatever the result.
  fault,
};

// The end of an output that was never written.
struct Shortfall {
  std::int64_t whole = 0, missing = 0;
  bool in_rows = false;
  std::int64_t block_threads = 0;  // if the written part is just what a launch covers
};

struct Diagnosis {
  Kind kind = Kind::mismatch;
  Weight weight = Weight::fault;
  Place place = {};
  Texts seen = {};                // what happened
  Texts advice = {};              // the likely cause, or the next step
  bool may_pass_by_luck = false;  // so it is no less to blame if a case that passes has it too
  bool is_about_output = false;
  std::optional<Shortfall> shortfall = {};
  Json test = Json::object();  // for one that is not kept with a case, and yet is about one
};

using Diagnoses = std::vector<Diagnosis>;

}  // namespace gpulab
