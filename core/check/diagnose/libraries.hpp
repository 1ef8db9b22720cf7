// Libraries that a task forbids.
#pragma once

#include "check/diagnose/diagnosis.hpp"
#include "config/lab_file.hpp"

namespace gpulab {

// `names` are of symbols, headers or shared libraries.
std::optional<Diagnosis> forbidden_library(const Task& task, const Strings& names);
// From the symbols in a built module.
std::optional<Diagnosis> forbidden_library_in(const Task& task, const fs::path& module);

}  // namespace gpulab
