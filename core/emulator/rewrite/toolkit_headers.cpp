#include "emulator/rewrite/toolkit_headers.hpp"

#include <algorithm>
#include <array>

namespace gpulab {

bool is_toolkit_header(std::string_view name) {
  constexpr std::array starts{"cub/",
                              "thrust/",
                              "cuda/",
                              "cccl/",
                              "cooperative_groups",
                              "cutlass/",
                              "cute/",
                              "nvtx3/",
                              "crt/",
                              "nv/",
                              "cuda_fp",
                              "cuda_bf16",
                              "cuda_pipeline",
                              "cuda_awbarrier",
                              "cuda_occupancy.h",
                              "cuda_texture_types.h",
                              "cuda_surface_types.h",
                              "cuda_gl_interop.h",
                              "mma.h",
                              "cublas.h",
                              "cublasLt.h",
                              "cublasXt.h",
                              "cublas_api.h",
                              "curand",
                              "cufft",
                              "cusparse",
                              "cusolver",
                              "cudnn",
                              "cuComplex.h",
                              "nccl.h",
                              "nvml.h",
                              "nvrtc.h",
                              "nvToolsExt",
                              "npp",
                              "math_constants.h",
                              "sm_20_",
                              "sm_30_",
                              "sm_32_",
                              "sm_35_",
                              "sm_60_",
                              "sm_61_",
                              "texture_types.h",
                              "surface_types.h",
                              "library_types.h",
                              "channel_descriptor.h",
                              "common_functions.h",
                              "host_config.h"};
  return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

std::optional<std::string> toolkit_header_at(std::string_view path) {
  constexpr std::string_view folder = "/include/";
  const std::size_t at = path.rfind(folder);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view name = path.substr(at + folder.size());
  if (!is_toolkit_header(name)) return std::nullopt;
  // What lies deeper is a library's own, and the author has never heard of it.
  return std::string(std::ranges::count(name, '/') > 1 ? name.substr(0, name.find('/')) : name);
}

}  // namespace gpulab
