// What a program's build and run come to. It has no reference and no cases, so a finding that needs
// a wrong result to be an error is one only if the program itself fails.
#pragma once

#include "check/diagnose/diagnosis.hpp"
#include "check/wording/report.hpp"
#include "program/supervisor.hpp"

namespace gpulab {

// Runs it, with progress on standard error. `warnings` are from its build.
TaskReport judge_program(const std::string& name, const Command& command,
                         const ProgramLimits& limits, const Diagnoses& warnings);

// Why a failed build is no fault of the program's, if it is none.
std::optional<Diagnosis> reason_not_built(const std::string& messages);
// For one that never ran. It is skipped unless there is a fault among them.
TaskReport report_unbuilt(const std::string& name, const Diagnoses& diagnoses);

}  // namespace gpulab
