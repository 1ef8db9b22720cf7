#pragma once

#include "plugin/lab.hpp"

namespace gpulab {

// Gives each function its share of the buffers, and throws if what the lab declares does not fit
// together.
void settle_declarations(Lab& lab, const std::vector<BufferSpec>& buffers);

}  // namespace gpulab
