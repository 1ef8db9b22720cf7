// The limits that a container or a Slurm job sets on this process, by cgroup v1 or v2.
#pragma once

#include "base/files.hpp"

namespace gpulab {

// Infinite where there is no limit.
struct GroupLimits {
  double cores = 0;
  double free_bytes = 0;  // the limit on memory, less what is in use and cannot be dropped
};

GroupLimits group_limits(const fs::path& membership = "/proc/self/cgroup",
                         const fs::path& mount = "/sys/fs/cgroup");

}  // namespace gpulab
