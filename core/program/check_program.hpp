// gpulab check, for C, C++ or CUDA with a main of its own.
#pragma once

#include "check/wording/report.hpp"
#include "program/supervisor.hpp"

namespace gpulab {

struct ProgramRequest {
  std::vector<fs::path> paths;  // files, or one folder
  Strings arguments = {};
  Strings include_folders = {}, macros = {}, libraries = {};
  bool managed = false;  // as nvc's -gpu=managed
  ProgramLimits limits = {};
  bool keeps_output = false;  // in the report; else it shows as it comes
};

TaskReport check_program(const ProgramRequest& request);

}  // namespace gpulab
