#include "course/cluster/slurm.hpp"

#include <thread>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "base/regex.hpp"

namespace gpulab {
namespace {

// The command comes as arguments, so no name of the user's is ever read by a shell.
constexpr std::string_view job_script =
    "#!/bin/sh\ncount=$1\nshift\nexec \"$@\" --part \"$SLURM_ARRAY_TASK_ID/$count\"\n";

// With -M, sbatch names the cluster that it chose, and the other commands must be told.
struct JobId {
  std::string number, cluster;

  Command command(Strings words) const {
    if (!cluster.empty()) words.insert(words.begin() + 1, "--clusters=" + cluster);
    return {words};
  }
};

JobId submit_array(const JobArray& array) {
  if (!find_program("sbatch"))
    throw Error("--slurm needs sbatch, which was not found. For another scheduler, use --part.");
  write_file(array.logs / "job.sh", job_script);
  Strings command = {"sbatch", "--job-name=" + array.name};
  append(command, array.sbatch_options);
  append(command, {"--parsable", "--array=" + join(array.numbers, ","),
                   "--output=" + replace_all(fs::absolute(array.logs), "%", "%%") + "/%a.log",
                   fs::absolute(array.logs / "job.sh"), std::to_string(array.count)});
  append(command, array.command);
  const Finished submitted = run_command({command});
  std::smatch id;
  // Among any warnings there is a line "ID" or "ID;CLUSTER".
  for (const auto& line : lines_of(submitted.output)) {
    if (submitted.ok() && std::regex_match(line, id, std::regex(R"((\d+)(?:;(\S+))?)")))
      return {.number = id[1], .cluster = id[2]};
  }
  throw Error("Slurm did not take the jobs: {}", trim(submitted.output));
}

// None while the controller does not answer, which is no reason to give up on its jobs.
std::optional<std::size_t> jobs_left(const JobId& id) {
  const Finished queue = run_command(id.command(
      {"squeue", "--noheader", "--array", "--jobs=" + id.number, "--states=all", "--format=%T"}));
  if (!queue.ok())
    return mentions(queue.output, "Invalid job id") ? std::optional<std::size_t>(0) : std::nullopt;
  const Strings ended = {"COMPLETED", "CANCELLED", "FAILED",   "TIMEOUT",      "NODE_FAIL",
                         "PREEMPTED", "BOOT_FAIL", "DEADLINE", "OUT_OF_MEMORY"};
  return std::ranges::count_if(split(queue.output, "\n"), [&](const std::string& state) {
    return !has(ended, state) && !state.starts_with("CLUSTER:");
  });
}

// Not with run_command, which would be interrupted too.
void cancel_array(const JobId& id) {
  constexpr double patience_seconds = 20;
  Child cancelling(id.command({"scancel", id.number}));
  const Stopwatch waited;
  while (cancelling.running() && waited.seconds() < patience_seconds)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

}  // namespace

Part parse_part(const std::string& text) {
  std::smatch match;
  if (std::regex_match(text, match, std::regex(R"((\d{1,4})/(\d{1,4}))"))) {
    const Part part{std::stoul(match[1]), std::stoul(match[2])};
    if (part.number >= 1 && part.number <= part.count && part.count <= max_parts) return part;
  }
  throw Error(
      "--part {} is not of the form 3/8: a number from 1 to the count of parts, which is at most "
      "{}",
      text, max_parts);
}

JobArray gpulab_jobs(const Strings& arguments, std::vector<std::size_t> numbers, std::size_t count,
                     fs::path logs) {
  Strings command = {install_prefix() / "bin/gpulab"};
  append(command, arguments);
  return {.name = "gpulab-" + arguments.at(0),
          .command = std::move(command),
          .numbers = std::move(numbers),
          .count = count,
          .logs = std::move(logs)};
}

std::string run_job_array(const JobArray& array, const OnJobsLeft& on_progress) {
  if (array.numbers.empty()) return "";
  const JobId id = submit_array(array);
  try {
    on_progress(id.number, array.numbers.size());
    for (const Stopwatch waited;;) {
      // The controller is shared, so a long wait asks it seldom.
      sleep_unless_interrupted(std::clamp(waited.seconds() / 10, 1.0, 30.0));
      const auto left = jobs_left(id);
      if (left == 0U) return id.number;
      if (left) on_progress(id.number, *left);
    }
  } catch (const Interrupted&) {
    cancel_array(id);
    throw;
  }
}

std::string lost_job_text(const JobArray& array, const std::string& id, std::size_t number) {
  const fs::path log = array.logs / fmt::format("{}.log", number);
  const Strings lines = fs::exists(log) ? split(read_file(log), "\n") : Strings();
  return fmt::format("Slurm job {}_{} was lost. {}", id, number,
                     lines.empty() ? "It printed nothing."
                                   : fmt::format("{} ends: {}", log.string(), lines.back()));
}

}  // namespace gpulab
