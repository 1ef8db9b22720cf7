// Adds what a real GPU did to a profile, beside what the emulator has put there.
#pragma once

#include "profile/collect/nsight.hpp"
#include "profile/gpu_model.hpp"

namespace gpulab {

// The times are the trace's, since Nsight Compute's are of launches that it has disturbed.
void add_measured(Profile& profile, Timeline trace, const HardwareCounts& hardware,
                  const GpuModel& gpu);

// The lines that the tracer leaves when it is injected into a program.
Timeline read_trace(const std::string& text);

}  // namespace gpulab
