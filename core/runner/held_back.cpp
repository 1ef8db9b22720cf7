#include "runner/held_back.hpp"

#include "base/places.hpp"
#include "base/regex.hpp"
#include "base/translation.hpp"

namespace gpulab {
namespace {

std::string narrow_openblas_kernel() {
  const auto chosen = environment("OPENBLAS_CORETYPE");
  if (!chosen || !__builtin_cpu_supports("avx2")) return "";
  const bool has_avx512 = __builtin_cpu_supports("avx512vl");
  Strings narrower = {"prescott",    "core2",     "penryn",    "dunnington", "nehalem",    "atom",
                      "sandybridge", "barcelona", "bulldozer", "piledriver", "steamroller"};
  if (has_avx512) append(narrower, {"haswell", "zen", "excavator"});
  if (!has(narrower, lower(*chosen))) return "";
  return translatable("OPENBLAS_CORETYPE={} keeps OpenBLAS from this CPU's {}", *chosen,
                      has_avx512 ? "AVX-512" : "AVX2");
}

// In a list such as "0 2 4-7".
int count_cores(const std::string& list) {
  const std::regex range(R"((\d{1,5})(?:-(\d{1,5}))?)");
  int count = 0;
  for (std::sregex_iterator at(list.begin(), list.end(), range), end; at != end; ++at)
    count += (*at)[2].matched ? std::stoi(at->str(2)) - std::stoi(at->str(1)) + 1 : 1;
  return count;
}

std::string fewer_cores_than(int threads) {
  const auto setting = [](const char* name) { return lower(trim(environment(name).value_or(""))); };
  const long limit = std::strtol(setting("OMP_THREAD_LIMIT").c_str(), nullptr, 10);
  if (limit > 0 && limit < threads)
    return translatable("OMP_THREAD_LIMIT={} is less than its {} threads", limit, threads);
  if (setting("OMP_MAX_ACTIVE_LEVELS") == "0")
    return msgid("OMP_MAX_ACTIVE_LEVELS=0 leaves it one thread");
  if (setting("OMP_DYNAMIC") == "true")
    return msgid("OMP_DYNAMIC=true lets OpenMP use fewer threads");
  if (const std::string bind = setting("OMP_PROC_BIND"); bind == "master" || bind == "primary")
    return translatable("OMP_PROC_BIND={} puts all threads in one place", bind);
  if (const int cores = count_cores(setting("GOMP_CPU_AFFINITY")); cores > 0 && cores < threads)
    return translatable("GOMP_CPU_AFFINITY names fewer cores than its {} threads", threads);
  return "";
}

}  // namespace

std::string what_holds_back(const VariantSpec& variant, int threads) {
  if (variant.backend == Backend::cuda && environment("CUDA_LAUNCH_BLOCKING") == "1")
    return msgid("CUDA_LAUNCH_BLOCKING=1 makes the host wait for every launch");
  if (has(variant.libraries, "openblas")) return narrow_openblas_kernel();
  return variant.backend == Backend::openmp && threads > 1 ? fewer_cores_than(threads) : "";
}

}  // namespace gpulab
