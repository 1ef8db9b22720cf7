// One case of a task on one worker: the calls, and why they went wrong.
#pragma once

#include "check/observed.hpp"
#include "config/lab_file.hpp"
#include "runner/workload.hpp"
#include "worker/worker.hpp"

namespace gpulab {

struct CaseSetup {
  const Task& task;
  Worker& worker;
  Problem& problem;
  Workload& workload;
  SourceLines& lines;
  Processor processor;
  std::uint64_t seed = 1;
  int threads = 0, gpus = 0;  // 0 where the task is not run with several numbers of them
  bool must_use_all_gpus = false;
  Insight to_beat = Insight::mismatch;  // with a finding this good in hand, no calls are spent on
                                        // looking for causes
};

struct CaseResult {
  std::vector<Finding> errors;  // the most telling first; none if it passed
  std::vector<Finding> remarks;
  std::string picture;  // a PNG
  std::string unsupported;
  Strings libraries;
  bool worker_lost = false;
};

// Calls the function twice, on fresh inputs.
CaseResult try_case(const CaseSetup& setup);

// For a case that passes: is it right even when nothing runs on the GPU? The worker is of no use
// afterwards.
bool is_right_without_gpu(const CaseSetup& setup);

}  // namespace gpulab
