// Kernels of nothing but arithmetic, as PTX that the driver compiles for whatever GPU there is.
#pragma once

#include <optional>
#include <string>

namespace gpulab {

// Its kernel is multiply_add(void* out, unsigned rounds), for blocks of whole groups of four warps.
struct GpuLoop {
  std::string ptx;
  double flops_in_a_round = 0;  // of one thread
};

// `type` is f32 or f64.
GpuLoop multiply_add_loop(std::string_view type);
// Products of halves on the tensor cores, by the fastest instruction that we know for that GPU.
std::optional<GpuLoop> tensor_loop(int capability);

}  // namespace gpulab
