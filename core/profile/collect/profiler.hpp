// Makes a profile: on the emulator, and on a GPU too where there is one.
#pragma once

#include "config/lab_file.hpp"
#include "profile/gpu_model.hpp"
#include "profile/profile.hpp"
#include "program/program.hpp"

namespace gpulab {

struct ProfileOptions {
  GpuModel gpu;  // for the estimates
  Machine machine;
  std::optional<Processor> on = {};
  int gpus = 1;
  double seconds = 120;
  bool with_rungs = true;
  fs::path cache = {};
  Confine confine = {};  // for a task's file
};

// The task's usual size, with the KEY=VALUE of --set.
Json params_to_profile(const Task& task, const LabPointer& lab, const Strings& settings);
// `params` may hold knobs too.
Profile profile_task(const LabPointer& lab, const Task& task, const fs::path& file,
                     const Json& params, const ProfileOptions& options);
Profile profile_program(const ProgramRequest& request, const ProfileOptions& options);

}  // namespace gpulab
