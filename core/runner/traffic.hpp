// The bytes of global memory that a CUDA variant's kernels ask for, as the emulator counts them.
#pragma once

#include <map>

#include "config/plan.hpp"
#include "toolchain/recipe.hpp"

namespace gpulab {

// The parameters at which a job's problem is counted: its own, or for a large problem a part of it
// that is the same but for its length.
Json part_to_count(const Plan& plan, const Job& job);

// Of those of the jobs that have the largest problem, which is the one that a roofline shows. None
// for OpenACC, a library's kernels, and what the emulator cannot run. It takes all cores.
// `cache` and `confine` are for students' files.
std::map<const Job*, double> count_traffic(const Plan& plan, const std::vector<const Job*>& jobs,
                                           const fs::path& cache, const Confine& confine);

}  // namespace gpulab
