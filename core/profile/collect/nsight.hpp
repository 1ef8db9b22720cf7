// The hardware's counters, by way of Nsight Compute's command line.
#pragma once

#include "base/process.hpp"
#include "machine/machine.hpp"
#include "profile/profile.hpp"

namespace gpulab {

// Of the launches that were measured, which are a sample if there are many.
struct HardwareKernel {
  double launches = 0, threads = 0;
  Counted counted = {};
  std::optional<Limit> limit = {};  // none if no part of the GPU was busy most of the time
  Resources resources = {};
  double shared_bytes = 0;
};

struct HardwareCounts {
  std::map<std::string, HardwareKernel> kernels = {};  // by their signatures
  Obstacle obstacle = {};
};

// Starts the code under `launcher`, and waits for its end.
using RunUnder = std::function<void(const Strings& launcher)>;
// From the path of a source file to its author's name for it, or "" if it is not the author's.
using NameOfSource = std::function<std::string(const fs::path&)>;

HardwareCounts count_on_hardware(const RunUnder& run, const NameOfSource& name_of_source);
// From the report's two pages, as CSV.
HardwareCounts read_nsight_pages(const std::string& raw, const std::string& source,
                                 const NameOfSource& name_of_source);

}  // namespace gpulab
