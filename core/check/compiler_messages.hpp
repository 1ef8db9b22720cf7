// What g++, nvcc and nvc++ printed, as findings.
#pragma once

#include "check/check.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

// For a module that was not built: its first few errors. For one that was: warnings, and what
// became of OpenACC's loops.
std::vector<Finding> compiler_findings(const Subject& subject, const Module& module);

// If a build for the emulator failed on a part of CUDA that it lacks, that part's name.
std::optional<std::string> missing_from_emulator(const std::string& messages);

}  // namespace gpulab
