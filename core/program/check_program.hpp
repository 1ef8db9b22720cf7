// gpulab check, for C, C++ or CUDA with a main of its own.
#pragma once

#include "check/wording/report.hpp"
#include "program/program.hpp"

namespace gpulab {

TaskReport check_program(const ProgramRequest& request);

}  // namespace gpulab
