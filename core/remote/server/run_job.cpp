#include <cmath>
#include <set>

#include "base/translation.hpp"
#include "course/cluster/split_run.hpp"
#include "remote/server/workplace.hpp"
#include "runner/destination.hpp"

namespace gpulab::remote {
namespace {

// Sends what is new in a run, with the outputs that were saved.
class Reporter {
 public:
  Reporter(const Workplace& place, fs::path file) : place_(place), file_(std::move(file)) {}

  void send_header(Results& results) {
    std::vector<Measurement> measurements = std::exchange(results.measurements, {});
    const std::string header = results_text(results);
    results.measurements = std::move(measurements);
    if (std::exchange(header_, header) != header) place_.line.send(RunHeader(), header);
  }

  void send_measurement(const Measurement& m, const Machine& machine) {
    // Such a one only stands for what the other end has already.
    const bool is_placeholder = m.status == Status::skipped && m.reason.empty();
    if (is_placeholder || !sent_.insert(m.key()).second) return;
    for (const std::string& saved : m.saved) place_.hand_back(file_.parent_path() / saved);
    place_.line.send(Measured{m, machine});
  }

 private:
  const Workplace& place_;
  fs::path file_;
  std::string header_;
  std::set<std::string> sent_;
};

// A line for each value, so that no list of numbers can be read as one with commas in it.
std::string as_config_text(const Json& config) { return dump(config, 0); }

void run_here(const Plan& plan, const fs::path& file, bool resumes, const Workplace& place) {
  const Machine machine = probe_machine();
  Journal journal = open_journal(file, plan, machine, resumes);
  Results& results = journal.results();
  Reporter reporter(place, file);
  reporter.send_header(results);
  run_plan(plan, machine, journal,
           {.on_progress = [&](const Progress& progress) { place.line.send(progress); },
            .on_measurement =
                [&](const Measurement& m) {
                  reporter.send_header(results);
                  reporter.send_measurement(m, results.machines[0]);
                },
            .warn = [&](const std::string& text) { place.tell(text); },
            .cache = place.cache,
            .confine = place.confine});
  reporter.send_header(results);
}

JobArray jobs_for(const Plan& plan, const fs::path& file, const std::vector<std::size_t>& numbers,
                  std::size_t count, const Workplace& place) {
  Json config = plan.config;
  config["plugin"] = fs::absolute(plan.lab->file);
  const fs::path config_file = plan.base / ".gpulab-job.yaml";
  write_file(config_file, as_config_text(config));
  JobArray array = gpulab_jobs({"run", config_file, "--output=" + file.string()}, numbers, count,
                               parts_folder(file));
  array.command.insert(array.command.begin(),
                       {"env", fmt::format("{}={}", files_root_variable, place.root.string())});
  return array;
}

// Each part goes back as it ends, so that a lost connection costs only those that are running.
void run_on_nodes(const Plan& plan, const fs::path& file, const RunJob& job,
                  const SlurmOptions& slurm, const Workplace& place) {
  Reporter reporter(place, file);
  const auto report = [&](Results results) {
    const bool is_complete = std::exchange(results.complete, false);
    if (results.machines.empty()) results.machines.emplace_back();
    reporter.send_header(results);
    for (const Measurement& m : results.measurements)
      reporter.send_measurement(m, results.machines[m.machine]);
    results.complete = is_complete;
    reporter.send_header(results);
  };
  JobArray array;
  std::string id;
  const auto run_parts = [&](const std::vector<std::size_t>& numbers, std::size_t count) {
    array = jobs_for(plan, file, numbers, count, place);
    array.sbatch_options = slurm.sbatch;
    std::size_t last_left = 0;
    id = run_job_array(array, [&](const std::string& number, std::size_t left) {
      if (std::exchange(last_left, left) != left) report(merge_parts(plan, file, count).results);
      place.line.send(Progress{.done = numbers.size() - std::min(left, numbers.size()),
                               .total = numbers.size(),
                               .label = translatable("Slurm job {}", number)});
    });
  };
  const Merged merged = run_split(plan, file,
                                  {.resume = job.resumed.has_value(),
                                   .most_parts = std::clamp<std::size_t>(slurm.parts, 1, max_parts),
                                   .run_parts = run_parts});
  report(merged.results);
  for (const std::size_t number : merged.missing) place.tell(lost_job_text(array, id, number));
}

}  // namespace

void perform(const RunJob& job, const Workplace& place) {
  const fs::path base = place.path_of(job.base);
  fs::create_directories(base);
  const Yaml config = parse_yaml(
      {.name = msgid("the config"), .text = as_config_text(job.config), .from_file = false});
  Plan plan = make_plan_for(place.lab(), config, base);
  // Else a call that hangs would use up every job that resumes the run.
  if (!place.terms.is_own_account)
    plan.timeout = std::min(plan.timeout, std::ceil(place.terms.limits.seconds / 2));
  for (const Job& one : plan.jobs) place.require_room_for(one.params, base);
  const fs::path file = place.path_of(job.resumed.value_or(Path{".gpulab/results.json"}));
  if (job.slurm) {
    place.require_own_account("--slurm");
    run_on_nodes(plan, file, job, *job.slurm, place);
  } else {
    run_here(plan, file, job.resumed.has_value(), place);
  }
}

}  // namespace gpulab::remote
