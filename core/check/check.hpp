// Builds one file and judges it as a task of a lab.
#pragma once

#include "check/finding.hpp"
#include "config/lab_file.hpp"
#include "machine/machine.hpp"

namespace gpulab {

struct CheckOptions {
  std::string on =
      {};  // gpu or emulator; else a CUDA task runs on the emulator, and on the GPU if there is one
  bool sanitize = false;
  bool grading = false;  // with the hidden cases, and on after a hang to the other groups
  std::uint64_t seed = 1;
  int most_gpus = 3;  // emulated ones, for a task that uses several
  Json defines = Json::object();
  fs::path pictures = {};  // a folder; empty for none
  fs::path cache = {};
  Confine confine = {};
};

struct Subject {
  LabPointer lab;
  const Task& task;
  fs::path file;
  const Machine& machine;
  const CheckOptions& options;
};

TaskReport check_file(const Subject& subject);

}  // namespace gpulab
