#include "check/diagnose/cuda_names.hpp"

#include "base/places.hpp"
#include "base/regex.hpp"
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

std::optional<Text> advice_on_old_code(const std::string& name, const std::string& error) {
  static const std::array<std::pair<std::regex, const Phrase*>, 8> gone{{
      {std::regex("cudaThreadExit"), &phrase::no_thread_exit},
      {std::regex("cudaThread(Synchronize|[SG]et(Limit|CacheConfig))"),
       &phrase::no_thread_functions},
      {std::regex("__(shfl(_up|_down|_xor)?|ballot|any|all)"), &phrase::no_plain_shuffles},
      {std::regex("texture|cuda(Bind|Unbind)Texture\\w*"), &phrase::no_texture_references},
      {std::regex("deviceOverlap|clockRate|memoryClockRate|kernelExecTimeoutEnabled|computeMode|"
                  "singleToDoublePrecisionPerfRatio|cooperativeMultiDeviceLaunch"),
       &phrase::no_such_property},
      {std::regex("(cutil\\w*|helper_\\w+)\\.h|checkCudaErrors|CUDA_SAFE_CALL|"
                  "cutilSafeCall"),
       &phrase::from_the_samples},
      {std::regex("cudaConfigureCall|cudaSetupArgument|cudaLaunch"), &phrase::no_configure_call},
      {std::regex("nvToolsExt\\.h"), &phrase::nvtx_has_moved},
  }};
  for (const auto& [names, advice] : gone) {
    if (std::regex_match(name, names)) return (*advice)();
  }
  if (name == "goto" || mentions(error, "jump to label") ||
      mentions(error, "bypasses initialization"))
    return phrase::goto_passes_initialization();
  const bool is_retired_form = error == "cudaMemPrefetchAsync" || error == "cudaMemAdvise";
  if (mentions(error, "cudaMemLocation") || is_retired_form) return phrase::takes_a_location();
  return std::nullopt;
}

}  // namespace gpulab
