// What the two ends of a connection say to each other. One connection is one job:
//
//   far end   the greeting line, then Welcome
//   here      LabOffer, if the job has a lab
//   far end   LabAnswer
//   here      the lab's files if they are wanted, the job's files, and then the job
//   far end   what the job gives as it goes, and then Done or Failure
//
// Both send a Ping now and then. The far end stops when the connection closes or falls silent.
#pragma once

#include "base/fields.hpp"
#include "check/wording/report.hpp"
#include "runner/run.hpp"

namespace gpulab::remote {

// The line starts so in every version, so that two that differ can tell.
inline constexpr std::string_view greeting_start = "gpulab-serve ";
inline constexpr std::string_view version = GPULAB_VERSION " (protocol 2)";
inline constexpr double seconds_between_pings = 5, seconds_of_silence_allowed = 60;
inline constexpr std::uint64_t max_job_bytes = 2'000'000'000;

// A path need not be UTF-8, as JSON must, so it travels in hexadecimal.
struct Path {
  fs::path value;
};
void to_json(Json& json, const Path& path);
void from_json(const Json& json, Path& path);

struct Ping {
  GPULAB_FIELDS()
};

// From here. A path is as it is on this machine, from its root, unless it says otherwise.

struct LabOffer {
  std::string name;
  std::string declared_hash;  // of what two builds of the same lab have in common
  std::string whole_hash;     // of all its files
  bool is_installed = false;  // with gpulab itself
  GPULAB_FIELDS(name, declared_hash, whole_hash, is_installed)
};

// These two have the file as their bytes.
struct PartOfLab {
  Path name;  // from the plugin's folder
  GPULAB_FIELDS(name)
};
struct JobFile {
  Path name;  // a folder if it ends in /
  GPULAB_FIELDS(name)
};

struct DoctorJob {
  bool peaks = false;
  GPULAB_FIELDS(peaks)
};

struct TaskFile {
  std::string task;
  Path file;
  Strings others = {};  // beside it. Only the sender needs them, since the far end has the task.
  GPULAB_FIELDS(task, file)
};

struct CheckJob {
  std::vector<TaskFile> files;
  std::optional<Processor> on;
  bool sanitize = false;
  std::uint64_t seed = 1;
  int most_gpus = 3;
  Path pictures;
  std::string language = "en";
  GPULAB_FIELDS(files, on, sanitize, seed, most_gpus, pictures, language)
};

struct SlurmOptions {
  Strings sbatch;
  std::size_t parts = 1;
  GPULAB_FIELDS(sbatch, parts)
};

struct RunJob {
  Json config;  // as it was understood here
  Path base;
  std::optional<Path> resumed;  // one of the job's files, with only which jobs are done
  std::optional<SlurmOptions> slurm;
  GPULAB_FIELDS(config, base, resumed, slurm)
};

// With its paths as they were typed.
struct WholeProgram {
  std::vector<Path> paths, include_folders, arguments;
  Strings macros, libraries;
  bool managed = false;
  double gigabytes = 0;
  GPULAB_FIELDS(paths, include_folders, arguments, macros, libraries, managed, gigabytes)
};

struct ProfileJob {
  Path folder;  // the current one
  std::vector<TaskFile> files;
  std::optional<WholeProgram> program;
  Strings settings;
  std::optional<Processor> on;
  Path gpu;  // a model's name or its file
  int gpus = 1;
  double seconds = 120;
  bool with_rungs = true;
  GPULAB_FIELDS(folder, files, program, settings, on, gpu, gpus, seconds, with_rungs)
};

using Request =
    std::variant<Ping, LabOffer, PartOfLab, JobFile, DoctorJob, CheckJob, RunJob, ProfileJob>;

// From the far end.

struct Welcome {
  std::uint64_t most_bytes = 0, most_files = 0;  // that a job may send
  GPULAB_FIELDS(most_bytes, most_files)
};

struct LabAnswer {
  bool is_wanted = false;
  GPULAB_FIELDS(is_wanted)
};

struct Notice {
  std::string text;
  bool is_about_waiting = false;
  GPULAB_FIELDS(text, is_about_waiting)
};

// A saved output or a picture, as its bytes. Which folder it goes to is decided here.
struct OutputFile {
  std::string name;
  GPULAB_FIELDS(name)
};

struct DoctorReport {
  Json report;  // as `doctor --json` prints it
  GPULAB_FIELDS(report)
};

struct TaskVerdict {
  std::string task;
  Judgement status = Judgement::skipped;
  std::string text;
  Json json;
  GPULAB_FIELDS(task, status, text, json)
};

// Its bytes are a results file with no measurements.
struct RunHeader {
  GPULAB_FIELDS()
};

struct Measured {
  Measurement measurement;
  Machine machine;
  GPULAB_FIELDS(measurement, machine)
};

struct Profiled {
  std::string json;  // a profile's file
  GPULAB_FIELDS(json)
};

struct Done {
  GPULAB_FIELDS()
};

struct Failure {
  std::string text;
  GPULAB_FIELDS(text)
};

using Reply = std::variant<Ping, Welcome, LabAnswer, Notice, Progress, OutputFile, DoctorReport,
                           TaskVerdict, RunHeader, Measured, Profiled, Done, Failure>;

inline TaskVerdict verdict_from(const TaskReport& report) {
  return {
      .task = report.task, .status = report.status, .text = report_text(report), .json = report};
}

}  // namespace gpulab::remote
