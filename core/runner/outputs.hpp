// A variant's outputs as pictures and text.
#pragma once

#include "runner/workload.hpp"

namespace gpulab {

// Writes each output in each format (png, ppm, pgm, txt) as `stem`-<buffer>.<format>, and returns
// the files.
std::vector<fs::path> save_outputs(const Workload& workload, const Strings& formats,
                                   const fs::path& stem);

}  // namespace gpulab
