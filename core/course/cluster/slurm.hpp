// Work in parts, each a job of a Slurm array or of any other scheduler.
#pragma once

#include <functional>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

inline constexpr std::size_t max_parts = 1000, usual_parts = 50;

struct Part {
  std::size_t number = 1, count = 1;  // from 1, as most schedulers count

  bool takes(std::size_t item) const { return item % count == number - 1; }
};

// "3/8"
Part parse_part(const std::string& text);

struct JobArray {
  std::string name;
  Strings command;  // each job adds --part NUMBER/COUNT
  std::vector<std::size_t> numbers;
  std::size_t count = 1;
  Strings sbatch_options;
  fs::path logs;  // a folder that the nodes see
};

// Jobs that each run this gpulab with these arguments, of which the first is the command.
JobArray gpulab_jobs(const Strings& arguments, std::vector<std::size_t> numbers, std::size_t count,
                     fs::path logs);

using OnJobsLeft = std::function<void(const std::string& id, std::size_t left)>;
// Submits the array and waits for its end; an interrupt cancels it. Returns its job id, or "" if it
// has no jobs.
std::string run_job_array(const JobArray& array, const OnJobsLeft& on_progress);

// "Slurm job 12_3 was lost", with the end of its log.
std::string lost_job_text(const JobArray& array, const std::string& id, std::size_t number);

}  // namespace gpulab
