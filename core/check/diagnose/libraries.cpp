#include "check/diagnose/libraries.hpp"

namespace gpulab {
namespace {

Diagnosis forbidden(const std::string& library) {
  return {.kind = Kind::forbidden_library,
          .seen = {phrase::forbidden_library(library)},
          .advice = {phrase::write_it_yourself()}};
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

std::optional<Diagnosis> forbidden_library(const Task& task, const Strings& names) {
  for (const auto& library : task.forbid) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return is_of(name, library); }))
      return forbidden(library);
  }
  return std::nullopt;
}

std::optional<Diagnosis> forbidden_library_in(const Task& task, const fs::path& module) {
  const std::string bytes = read_file(module);
  for (const auto& library : task.forbid) {
    // A library of templates leaves its namespace in mangled names.
    if (mentions(bytes, fmt::format("_ZN{}{}", library.size(), library))) return forbidden(library);
  }
  return std::nullopt;
}

}  // namespace gpulab
