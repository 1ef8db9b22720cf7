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

  Strings sbatch_words() const;
};

void add_cluster_flags(CLI::App& command, ClusterFlags& flags);

// What to say of a part that was lost.
using LostText = std::function<std::string(std::size_t number)>;

// Runs the jobs with the user's options for sbatch, and shows their progress.
LostText run_on_slurm(const ClusterFlags& flags, JobArray array);

}  // namespace gpulab
