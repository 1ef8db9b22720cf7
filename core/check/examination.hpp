// All that was found by building a file for one processor and running it there.
#pragma once

#include "check/diagnose/case_record.hpp"

namespace gpulab {

struct Examination {
  Processor processor = Processor::cpu;
  bool compiled = false;  // false if the cache had it
  bool compiler_timed_out = false;
  // Why nothing could be judged on this processor.
  std::optional<Diagnosis> obstacle = {};
  CaseRecords cases = {};
  // About the file as a whole: the compiler's messages, the task's rules, and notes.
  Diagnoses general = {};
  std::optional<Diagnosis> trait = {};  // of the failing cases

  Text advice_if_skipped = phrase::check_on_a_gpu();  // by the emulator

  bool has_failed() const {
    return std::ranges::any_of(cases, &CaseRecord::failed) ||
           std::ranges::count(general, Weight::fault, &Diagnosis::weight) > 0;
  }
  bool has_hung() const {
    return std::ranges::any_of(cases,
                               [](const CaseRecord& record) { return record.has(Kind::timeout); });
  }
  // Of time or of memory. Each further case may take as long to do the same.
  bool has_run_out() const {
    return has_hung() || std::ranges::any_of(cases, &CaseRecord::may_be_the_machine);
  }
};

}  // namespace gpulab
