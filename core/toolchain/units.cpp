#include "toolchain/units.hpp"

#include "toolchain/flags.hpp"

namespace gpulab {

Strings Unit::include_flags() const {
  return gpulab::include_flags(stem + ".d", is_c ? "prelude.h" : "prelude.hpp");
}

std::vector<Unit> units_of(const Recipe& recipe) {
  std::vector<Unit> units;
  const std::string& second = recipe.spec.openmp_source;
  if (!second.empty() && recipe.spec.backend != Backend::cuda)
    units.push_back({.job = Unit::Job::threads,
                     .file = staged_name(second),
                     .stem = "threads",
                     .is_c = is_c(second)});
  const bool is_in_c = is_c(recipe.source) && recipe.spec.backend != Backend::cuda;
  units.push_back({.file = staged_name(recipe.source), .stem = "main", .is_c = is_in_c});
  for (const std::string& file : recipe.spec.further_sources)
    units.push_back({.file = staged_name(file),
                     .stem = fmt::format("further{}", units.size()),
                     .is_c = is_c(file)});
  if (is_in_c)
    units.push_back({.job = Unit::Job::entry, .file = "gpulab-entry.cpp", .stem = "entry"});
  return units;
}

}  // namespace gpulab
