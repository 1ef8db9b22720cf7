#include "toolchain/units.hpp"

#include "toolchain/flags.hpp"

namespace gpulab {

Strings Unit::include_flags() const {
  return gpulab::include_flags(stem + ".d", is_c ? "prelude.h" : "prelude.hpp");
}

std::vector<Unit> units_of(const Recipe& recipe) {
  std::vector<Unit> units;
  if (const std::string& second = recipe.spec.openmp_source; !second.empty())
    units.push_back({.job = Unit::Job::threads,
                     .file = staged_name(second),
                     .stem = "threads",
                     .is_c = is_c(second)});
  units.push_back(
      {.file = staged_name(recipe.source), .stem = "main", .is_c = is_c(recipe.source)});
  if (is_c(recipe.source))
    units.push_back({.job = Unit::Job::entry, .file = "gpulab-entry.cpp", .stem = "entry"});
  return units;
}

}  // namespace gpulab
