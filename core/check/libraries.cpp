#include "check/libraries.hpp"

namespace gpulab {
namespace {

Finding forbidden(const std::string& library) {
  return {Severity::error, "forbidden-library",
          fmt::format("It uses {}, which this task forbids.", library),
          "The task is to write that part yourself."};
}

// cublasSgemm, cblas_sgemm, cub/cub.cuh and libcublas.so are of their libraries; cube and cublas
// are not of cub.
bool is_of(std::string_view name, const std::string& library) {
  if (name.starts_with("lib")) name.remove_prefix(3);
  return name.starts_with(library) &&
         (name.size() == library.size() ||
          std::islower(static_cast<unsigned char>(name[library.size()])) == 0);
}

}  // namespace

std::optional<Finding> forbidden_library(const Task& task, const Strings& names) {
  for (const auto& library : task.forbid) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return is_of(name, library); }))
      return forbidden(library);
  }
  return std::nullopt;
}

std::optional<Finding> misbuilt(const Task& task, const fs::path& module) {
  const std::string bytes = read_file(module);
  for (const auto& library : task.forbid) {
    // A library of templates leaves its namespace in mangled names.
    if (mentions(bytes, fmt::format("_ZN{}{}", library.size(), library))) return forbidden(library);
  }
  const auto uses = [&](const char* symbol) { return mentions(bytes, symbol); };
  if (task.backend != Backend::openmp || !task.libraries.empty() ||
      std::ranges::any_of(
          std::array{"GOMP_parallel", "GOMP_teams", "pthread_create", "_M_start_thread"}, uses))
    return std::nullopt;
  return Finding{Severity::error, "not-parallel",
                 "The result is right, but one thread computes it: there is no parallel region.",
                 "`#pragma omp for` shares a loop only among the threads of a `parallel` region."};
}

}  // namespace gpulab
