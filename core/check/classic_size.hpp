// The lab's classic size is too large to run on the emulator for every check, and yet that is where
// `gpulab run` will take the code. So it gets a dry call, which moves no data.
//
// A launch that CUDA refuses, or a copy of a negative size, is wrong whatever the data. Anything
// else that a dry call shows, such as a grid that no longer covers the output, is only a doubt, and
// the case is then run in earnest. So is one that is the first to cut the work into chunks.
#pragma once

#include <future>

#include "check/case_runner.hpp"
#include "check/examination.hpp"

namespace gpulab {

class ClassicSize {
 public:
  // The dry calls start at once, in a worker of their own. `largest` is the task's largest case.
  ClassicSize(const Subject& subject, const Module& module, const SizedCase& largest,
              const Team& team);

  // Adds a note, or a case that has failed or could not be run.
  void conclude(CaseRunner& runner, Examination& examination);

 private:
  struct DryCall {
    SizedCase sized;
    CaseEvidence evidence;
    bool falls_short = false;  // its launches would store too little, or stop early
    bool has_untried_turns = false;
  };

  std::vector<DryCall> make_dry_calls(const Module& module, const SizedCase& largest) const;
  CaseRecord run_in_earnest(CaseRunner& runner, const DryCall& call) const;

  const Subject& subject_;
  Team team_;
  std::future<std::vector<DryCall>> calls_;
};

}  // namespace gpulab
