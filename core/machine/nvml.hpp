// Who uses a GPU, as the driver's management library tells it.
#pragma once

#include <optional>

#include "machine/machine.hpp"

namespace gpulab {

struct GpuUse {
  // Those that compute. A desktop's programs, which draw, show only in `busy`. In a container the
  // ids may be the host's, and other containers' processes may be left out.
  std::vector<unsigned> processes;
  double busy = 0;  // the share of the last moment, of 1/6 to 1 s, in which a kernel ran
};

// None if NVML is missing, or tells nothing of this GPU.
std::optional<GpuUse> use_of(const Gpu& gpu);

}  // namespace gpulab
