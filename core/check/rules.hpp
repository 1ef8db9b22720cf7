// The rules that name the cause of a wrong output. They know buffers, shapes and launches, and no
// lab.
#pragma once

#include "check/comparison.hpp"
#include "check/observed.hpp"

namespace gpulab {

struct Evidence {
  const Workload& workload;
  const Comparison& output;
  const Observed& seen;
  bool sees_cuda = false;  // else the absence of launches and copies means nothing
  Memory memory = Memory::host;
  int threads = 0, gpus = 0;  // where the task is run with several numbers of them
};

// From where the elements lie that were never written.
std::optional<Finding> explain_unwritten(const Evidence& evidence);
// From what the wrong values are. At worst it is a plain mismatch.
Finding explain_values(const Evidence& evidence);

inline Finding explain(const Evidence& evidence) {
  const std::optional<Finding> unwritten = explain_unwritten(evidence);
  if (unwritten && unwritten->insight >= Insight::cause) return *unwritten;
  Finding values = explain_values(evidence);
  return unwritten && values.insight < Insight::cause ? *unwritten : values;
}

}  // namespace gpulab
