#pragma once

#include "config/plan.hpp"
#include "config/sweep.hpp"

namespace gpulab {

// One of the student's files that a config lists.
struct Source {
  Entry entry;
  Axes defines;
  Json described;
};

std::vector<Source> read_sources(const Yaml& node, const LabPointer& lab, const fs::path& base);

}  // namespace gpulab
