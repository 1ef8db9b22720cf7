// The students' copy of a lab.
#pragma once

#include "course/archive.hpp"
#include "plugin/catalog.hpp"

namespace gpulab {

// How a variant goes to students.
enum class Form : std::uint8_t { source, binary, none };
using Forms = std::map<std::string, Form>;  // by variant

struct Bundle {
  Forms forms;
  Contents contents;
};

// `chosen` goes before lab.yaml's choice. Throws if that would give a solution away, or lose the
// baseline.
Bundle bundle_of(const LabPointer& lab, Forms chosen, const Warn& warn);

}  // namespace gpulab
