// The flags that `run` and `grade` share for clusters.
#pragma once

#include "cli/commands.hpp"
#include "course/cluster/slurm.hpp"

namespace gpulab {

struct ClusterFlags {
  bool slurm = false;
  Strings sbatch;
  std::size_t parts = usual_parts;
  std::string part;
};

void add_cluster_flags(CLI::App& command, ClusterFlags& flags);

// Runs `gpulab ARGUMENTS --part N/COUNT` for each number, showing progress. Returns what to say of
// a part that was lost.
std::function<std::string(std::size_t)> run_on_slurm(const ClusterFlags& flags, Strings arguments,
                                                     std::vector<std::size_t> numbers,
                                                     std::size_t count, const fs::path& logs);

}  // namespace gpulab
