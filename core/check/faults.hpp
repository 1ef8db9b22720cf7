// Findings that need no look at the output's values: the process died, or the code went where it
// may not.
#pragma once

#include "check/observed.hpp"
#include "runner/workload.hpp"
#include "worker/worker.hpp"

namespace gpulab {

Finding explain_death(const Death& death, const Problem& problem, SourceLines& lines);
// The GPU's own errors, guard zones, changed inputs and late writes, after a call that returned.
std::optional<Finding> explain_trespass(const CallResult& result, const Workload& workload,
                                        const Observed& seen);

}  // namespace gpulab
