// A program with a main of its own, as `check` and `profile` are given it, and its build for the
// emulator.
#pragma once

#include "check/diagnose/diagnosis.hpp"
#include "program/sources.hpp"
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

class Program {
 public:
  explicit Program(const ProgramRequest& request);

  const std::string& name() const { return name_; }
  const ProgramSources& sources() const { return sources_; }
  const Strings& flags() const { return flags_; }  // -I and -D
  const fs::path& executable() const { return executable_; }

  Built build(bool counts) const;
  // From the messages of a build that has failed.
  Diagnoses diagnose_failure(const std::string& messages) const;
  // For that build's executable, or another of the same sources.
  Command command(const fs::path& executable) const;

 private:
  Built compile(const ProgramSource& source, const fs::path& object, bool counts) const;
  bool nvcc_takes_it() const;
  bool has_failed_in_cuda(const std::string& messages) const;

  const ProgramRequest& request_;
  ProgramSources sources_;
  Strings flags_;
  std::string name_;
  TempFolder scratch_;
  fs::path executable_;
};

}  // namespace gpulab
