// One case from start to finish: collect its evidence, diagnose it, and keep a record.
#pragma once

#include "check/diagnose/case_record.hpp"
#include "check/diagnose/rules.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

class CaseRunner {
 public:
  CaseRunner(const Subject& subject, const Module& module, Processor processor,
             std::stop_token stop = {});

  struct Options : TrialOptions {
    bool must_use_all_gpus = false;
  };

  // Both may throw Unavailable.
  CaseRecord run(const SizedCase& sized, const Team& team, const Options& options);
  std::optional<double> share_right_without_gpu(const SizedCase& sized, const Team& team);

  // For evidence from a dry call.
  Diagnoses diagnose_dry(const SizedCase& sized, const CaseEvidence& evidence);
  CaseRecord skipped_record(const SizedCase& sized, const Team& team,
                            std::optional<Text> why) const;
  // A record with no verdict yet.
  CaseRecord blank_record(const SizedCase& sized, const Team& team) const;

  Place line_of(const Frames& frames) { return lines_.find(frames); }
  int workers_lost() const { return trials_.workers_lost(); }

 private:
  Scene scene_for(const Problem& problem, const BufferViews& views, const CaseEvidence& evidence,
                  const Team& team);

  std::optional<Diagnosis> find_idle_gpus(CaseBuffers& buffers, const Team& team,
                                          CaseEvidence all_calls);

  const Subject& subject_;
  Processor processor_;
  Trials trials_;
  SourceLines lines_;
  Place comma_operator_;
};

}  // namespace gpulab
