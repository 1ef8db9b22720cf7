// What the compilers' messages come to.
#pragma once

#include "check/collect/subject.hpp"
#include "check/diagnose/diagnosis.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

// For a module that was not built: its first few errors. For one that was: warnings, and what
// became of OpenACC's loops.
Diagnoses diagnose_build(const Subject& subject, const Module& module);

// The same for a whole program, whose files are named as they were given.
Diagnoses diagnose_program_errors(const std::string& messages);
Diagnoses diagnose_program_warnings(const std::string& messages);

// Whether a build for the emulator has used what CUDA 13 lacks.
bool uses_old_cuda(const std::string& messages);

// If a build for the emulator failed on a part of CUDA that it lacks, that part's name.
std::optional<std::string> missing_from_emulator(const std::string& messages);

// A line that gives a launch its shape, and in which the compiler saw a comma operator.
Place comma_operator_in_shape(const Subject& subject, const Module& module);

// A directive that the compiler has said it does not know.
Place ignored_directive_in(const Module& module);

}  // namespace gpulab
