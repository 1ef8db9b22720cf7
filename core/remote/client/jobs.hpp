// The commands' work, done on a host. Each is one connection.
#pragma once

#include "remote/client/job_files.hpp"
#include "remote/messages.hpp"
#include "runner/destination.hpp"

namespace gpulab::remote {

struct Host {
  std::string name;
  Warn warn;
  std::function<void(const Progress&)> on_progress = [](const Progress&) {};
};

// What `doctor --json` prints there.
Json doctor_on(const Host& host, bool peaks);

// Pictures of wrong outputs come to the job's folder for them.
void check_on(const Host& host, const Lab& lab, const CheckJob& job,
              const std::function<void(const TaskVerdict&)>& take);

// A profile's file for each of the job's files.
Strings profile_tasks_on(const Host& host, const Lab& lab, const ProfileJob& job);
std::string profile_program_on(const Host& host, const ProgramRequest& program, ProfileJob job);

struct FarRunOptions {
  Destination destination;
  std::optional<SlurmOptions> slurm;
  std::function<void(const fs::path& file)> on_start;
  std::function<void(const Measurement&)> on_measurement;
};

// The journal is opened once the far end has accepted the run, and is saved however that ends.
void run_on(const Host& host, const Plan& plan, const FarRunOptions& options,
            std::optional<Journal>& journal);

}  // namespace gpulab::remote
