#pragma once

#include <functional>

#include "config/plan.hpp"
#include "results/results.hpp"
#include "runner/workload.hpp"
#include "worker/worker.hpp"

namespace gpulab {

// One job on a worker that has its buffers.
struct Trial {
  Worker& worker;
  Problem& problem;
  Workload& workload;
  const Machine& machine;
  Timing timing;
  std::uint64_t seed = 1;
  bool on_gpu = false;
  std::function<void()> after_warm_up;  // while the buffers hold its verified result
  std::function<void()> between_calls;
};

// Sets the status, and either the times or the reason. May throw what the worker throws.
void measure(const Trial& trial, Measurement& measurement);

}  // namespace gpulab
