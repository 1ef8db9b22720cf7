// From what launches ask of a GPU to how long a given GPU would take.
#pragma once

#include <span>

#include "profile/gpu_model.hpp"
#include "profile/profile.hpp"

namespace gpulab {

// Without nvcc the registers are not known, and are taken to be no bound.
Occupancy occupancy_of(const GpuModel& gpu, std::int64_t threads, double shared_bytes,
                       const std::optional<Resources>& resources);

TimeEstimate estimate_time(const GpuModel& gpu, std::span<const evidence::Demand> demands,
                           const std::optional<Resources>& resources);
// For kernels that run one after another.
TimeEstimate sum_of(std::span<const TimeEstimate> estimates);

double memory_bytes_of(const GpuModel& gpu, const evidence::Demand& demand);
// A line's share of each limit, weighted by how near that limit is to the kernel's time.
double cost_of_line(const GpuModel& gpu, const Counts& counts, const KernelProfile& profile,
                    const TimeEstimate& estimate);

}  // namespace gpulab
