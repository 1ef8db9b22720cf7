#pragma once

#include "config/plan.hpp"
#include "results/statistics.hpp"

namespace gpulab {

// Why sampling ends now, if it does.
StopReason stop_reason(const std::vector<double>& samples, double elapsed, const Timing& timing);

}  // namespace gpulab
