// What a module is made with: a library that its task forbids, or no threads where the task is
// about them.
#pragma once

#include "check/diagnose/diagnosis.hpp"
#include "config/lab_file.hpp"

namespace gpulab {

// `names` are of symbols, headers or shared libraries.
std::optional<Diagnosis> forbidden_library(const Task& task, const Strings& names);
// From the symbols in a built module.
std::optional<Diagnosis> misbuilt(const Task& task, const fs::path& module);

}  // namespace gpulab
