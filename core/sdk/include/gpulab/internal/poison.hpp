// What memory holds before anything writes it.
#pragma once

#include <cstdint>

namespace gpulab_detail {

// Repeated, each is a NaN as a float and an unlikely integer. The first is a signalling NaN as a
// double and the second as a float; arithmetic changes those, which tells a value that was used
// from one that was left alone.
inline constexpr std::uint32_t poison = 0x7ff5a5a5, float_poison = 0x7fa5a5a5;

}  // namespace gpulab_detail
