#include "check/cuda_names.hpp"

#include <regex>

#include "base/places.hpp"
#include "base/text.hpp"

namespace gpulab {

bool is_cuda_name(const std::string& name) {
  static const Strings known = [] {
    Strings names;
    for (const auto& line : lines_of(read_file(share_folder() / "data/cuda-names.txt"))) {
      if (!line.starts_with('#')) append(names, split(line, " "));
    }
    return names;
  }();
  return std::ranges::any_of(known, [&](std::string_view word) {
    return word.ends_with('*') ? name.starts_with(word.substr(0, word.size() - 1)) : name == word;
  });
}

bool is_cuda_header(const std::string& path) {
  static const std::regex header(
      R"((cub|thrust|cuda|cccl|cooperative_groups|cutlass|cute|nvtx3|crt|nv)/.*|)"
      R"((cuda_(fp\d+|bf16|pipeline\w*|awbarrier\w*|profiler_api|occupancy|texture_types|surface_types)|)"
      R"(cooperative_groups|mma|cublas\w*|curand\w*|cufft\w*|cusparse\w*|cusolver\w*|cudnn\w*|cuComplex|)"
      R"(nccl|nvml|nvrtc|nvToolsExt\w*|npp\w*|math_constants|)"
      R"(math_functions|driver_types|builtin_types|vector_functions|device_atomic_functions|sm_\d+_\w+|host_defines)\.h(pp)?)");
  return std::regex_match(path, header);
}

std::optional<std::string> advice_on_old_code(const std::string& name, const std::string& error) {
  static const std::array<std::pair<std::regex, const char*>, 7> gone{{
      {std::regex("cudaThreadExit"),
       "CUDA 13 has no cudaThreadExit. Take the call out: nothing needs to be cleaned up."},
      {std::regex("cudaThread(Synchronize|[SG]et(Limit|CacheConfig))"),
       "CUDA 13 has no cudaThread functions. Each is now cudaDevice..., as in "
       "cudaDeviceSynchronize."},
      {std::regex("__(shfl(_up|_down|_xor)?|ballot|any|all)"),
       "This form is gone. The one whose name ends in _sync takes a mask of lanes first: "
       "0xffffffff for a whole warp."},
      {std::regex("texture|cuda(Bind|Unbind)Texture\\w*"),
       "Texture references are gone since CUDA 12. Read through a plain const pointer, or use a "
       "texture object."},
      {std::regex("deviceOverlap|clockRate|memoryClockRate|kernelExecTimeoutEnabled|computeMode"),
       "CUDA 13's cudaDeviceProp has no such field. Ask cudaDeviceGetAttribute, or take the line "
       "out."},
      {std::regex("(cutil\\w*|helper_(cuda|functions|timer))\\.h|checkCudaErrors|CUDA_SAFE_CALL|"
                  "cutilSafeCall"),
       "That is from NVIDIA's samples, and not part of CUDA. <gpulab/cuda_check.hpp> has "
       "CUDA_CHECK."},
      {std::regex("cudaConfigureCall|cudaSetupArgument|cudaLaunch"),
       "This way to launch is gone. Write kernel<<<blocks, threads>>>(arguments)."},
  }};
  for (const auto& [names, advice] : gone) {
    if (std::regex_match(name, names)) return advice;
  }
  if (mentions(error, "jump to label") || mentions(error, "bypasses initialization"))
    return "A goto may not jump past a variable's initialization, though old templates do. Declare "
           "the variable before the first "
           "goto.";
  if (mentions(error, "cudaMemLocation"))
    return "In CUDA 13 this call takes a cudaMemLocation and flags in the place of a device's "
           "number.";
  return std::nullopt;
}

}  // namespace gpulab
