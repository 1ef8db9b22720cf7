#include "runner/held_back.hpp"

#include "base/places.hpp"

namespace gpulab {
namespace {

std::string narrow_openblas_kernel() {
  const auto chosen = environment("OPENBLAS_CORETYPE");
  if (!chosen || !__builtin_cpu_supports("avx2")) return "";
  const bool has_avx512 = __builtin_cpu_supports("avx512vl");
  Strings widest = {"skylakex", "cooperlake", "sapphirerapids"};
  if (!has_avx512) append(widest, {"haswell", "zen"});
  if (has(widest, lower(*chosen))) return "";
  return fmt::format("OPENBLAS_CORETYPE={} keeps OpenBLAS from this CPU's {}", *chosen,
                     has_avx512 ? "AVX-512" : "AVX2");
}

}  // namespace

std::string what_holds_back(const VariantSpec& variant, int threads) {
  if (variant.backend == Backend::cuda && environment("CUDA_LAUNCH_BLOCKING") == "1")
    return "CUDA_LAUNCH_BLOCKING=1 makes the host wait for every launch";
  if (has(variant.libraries, "openblas")) return narrow_openblas_kernel();
  const long limit = std::strtol(environment("OMP_THREAD_LIMIT").value_or("").c_str(), nullptr, 10);
  if (variant.backend == Backend::openmp && limit > 0 && limit < threads)
    return fmt::format("OMP_THREAD_LIMIT={} is less than its {} threads", limit, threads);
  return "";
}

}  // namespace gpulab
