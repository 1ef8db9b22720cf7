#include "remote/client/jobs.hpp"

#include "course/cluster/run_parts.hpp"
#include "remote/client/connection.hpp"

namespace gpulab::remote {
namespace {

// The far end chooses a name, but never a folder.
void keep_output(const fs::path& folder, const OutputFile& file, const std::string& bytes) {
  write_file(folder / safe_name(file.name), bytes);
}

JobFiles files_of_tasks(const std::vector<TaskFile>& tasks) {
  JobFiles files;
  for (const TaskFile& task : tasks) files.add_sources(task.file.value, task.others);
  return files;
}

Strings collect_profiles(Connection& connection, const Host& host, const ProfileJob& job) {
  Strings profiles;
  connection.run(job, [&](Frame<Reply>& frame) {
    if (const auto* progress = std::get_if<Progress>(&frame.message)) host.on_progress(*progress);
    if (const auto* profiled = std::get_if<Profiled>(&frame.message))
      profiles.push_back(profiled->json);
  });
  if (profiles.size() != std::max<std::size_t>(job.files.size(), 1))
    throw Error("{} did not send every profile", host.name);
  return profiles;
}

// The far end needs to know only which jobs are done.
std::string without_outcomes(Results results) {
  for (Measurement& m : results.measurements) {
    m = {.variant = m.variant,
         .params = m.params,
         .threads = m.threads,
         .gpus = m.gpus,
         .machine = m.machine,
         .disturbed = m.disturbed};
  }
  return results_text(results);
}

// The lab's plugin and modules that count are the far end's, so it compares their hashes.
std::optional<Results> results_to_resume(const Plan& plan, const Destination& destination,
                                         const Warn& warn) {
  if (!destination.resume) return std::nullopt;
  Results fresh = empty_results(plan);
  for (VariantRecord& variant : fresh.variants) variant.code_hash.clear();
  const auto file = file_to_resume(plan, fresh, destination, warn);
  return file ? std::optional(read_results(*file)) : std::nullopt;
}

// Keeps the results file here as the far end's replies come.
class Recorder {
 public:
  Recorder(const Plan& plan, const FarRunOptions& options, std::optional<Results> stored,
           std::optional<Journal>& journal)
      : plan_(plan), options_(options), stored_(std::move(stored)), journal_(journal) {}

  void take_header(Results header) {
    if (!journal_) {
      const Destination anew{.output = options_.destination.output};
      const fs::path file = stored_ ? stored_->file : results_file_for(plan_, anew, ignore_warning);
      journal_.emplace(file, stored_.value_or(header));
      options_.on_start(file);
    }
    Results& results = journal().results();
    results.variants = std::move(header.variants);
    results.complete = header.complete;
    if (results.measurements.empty()) results.machines = std::move(header.machines);
  }

  void take_measurement(Measured measured) {
    std::vector<Machine>& machines = journal().results().machines;
    auto machine = std::ranges::find(machines, measured.machine.hardware(), &Machine::hardware);
    if (machine == machines.end()) machine = machines.emplace(machine);
    *machine = std::move(measured.machine);
    Measurement& m = measured.measurement;
    m.machine = static_cast<std::size_t>(machine - machines.begin());
    for (std::string& saved : m.saved)
      saved = outputs().filename() / safe_name(fs::path(saved).filename().string());
    options_.on_measurement(m);
    journal().add(std::move(m));
  }

  fs::path outputs() { return fs::path(journal().file()).replace_extension(".outputs"); }

  Journal& journal() {
    if (!journal_) throw Error("the host has sent no start of a run");
    return *journal_;
  }

 private:
  const Plan& plan_;
  const FarRunOptions& options_;
  std::optional<Results> stored_;
  std::optional<Journal>& journal_;
};

}  // namespace

Json doctor_on(const Host& host, bool peaks) {
  Json report;
  Connection(host.name, host.warn).run(DoctorJob{peaks}, [&](Frame<Reply>& frame) {
    if (const auto* sent = std::get_if<DoctorReport>(&frame.message)) report = sent->report;
  });
  return report;
}

void check_on(const Host& host, const Lab& lab, const CheckJob& job,
              const std::function<void(const TaskVerdict&)>& take) {
  const JobFiles files = files_of_tasks(job.files);
  Connection connection(host.name, host.warn);
  connection.offer(lab);
  connection.send_files(files.contents);
  connection.run(job, [&](Frame<Reply>& frame) {
    const auto keep_picture = [&](const OutputFile& file) {
      try {
        keep_output(job.pictures.value, file, frame.bytes);
      } catch (const Error& error) {
        host.warn(error.what());  // the verdict stands without it
      }
    };
    std::visit(Overloaded{[&](const Progress& progress) { host.on_progress(progress); },
                          [&](const TaskVerdict& verdict) { take(verdict); }, keep_picture,
                          [](const auto&) {}},
               frame.message);
  });
}

Strings profile_tasks_on(const Host& host, const Lab& lab, const ProfileJob& job) {
  JobFiles files = files_of_tasks(job.files);
  files.add(job.gpu.value);
  // A value may name a data file.
  for (const std::string& setting : job.settings)
    files.add(trim(setting.substr(setting.find('=') + 1)));
  Connection connection(host.name, host.warn);
  connection.offer(lab);
  connection.send_files(files.contents);
  return collect_profiles(connection, host, job);
}

std::string profile_program_on(const Host& host, const ProgramRequest& program, ProfileJob job) {
  JobFiles files;
  files.add_program(program);
  files.add(job.gpu.value);
  WholeProgram& sent = job.program.emplace(WholeProgram{.macros = program.macros,
                                                        .libraries = program.libraries,
                                                        .managed = program.managed,
                                                        .gigabytes = program.limits.gigabytes});
  for (const fs::path& path : program.paths) sent.paths.push_back({path});
  for (const std::string& folder : program.include_folders)
    sent.include_folders.push_back({folder});
  for (const std::string& argument : program.arguments) sent.arguments.push_back({argument});
  Connection connection(host.name, host.warn);
  connection.send_files(files.contents);
  return collect_profiles(connection, host, job)[0];
}

void run_on(const Host& host, const Plan& plan, const FarRunOptions& options,
            std::optional<Journal>& journal) {
  JobFiles files;
  files.add_plan(plan);
  RunJob job{.config = plan.config, .base = {whole_path(plan.base)}, .slurm = options.slurm};
  std::optional<Results> stored = results_to_resume(plan, options.destination, host.warn);
  if (stored) {
    job.resumed = {whole_path(stored->file)};
    files.contents[job.resumed->value] = without_outcomes(*stored);
  }
  Connection connection(host.name, host.warn);
  connection.offer(*plan.lab);
  connection.send_files(files.contents);
  Recorder recorder(plan, options, std::move(stored), journal);
  try {
    connection.run(job, [&](Frame<Reply>& frame) {
      const Overloaded take{
          [&](RunHeader&) { recorder.take_header(parse_results(frame.bytes, host.name)); },
          [&](Progress& progress) { host.on_progress(progress); },
          [&](OutputFile& file) { keep_output(recorder.outputs(), file, frame.bytes); },
          [&](Measured& measured) { recorder.take_measurement(std::move(measured)); },
          [](auto&) {}};
      std::visit(take, frame.message);
      if (journal) journal->save_if_due();
    });
  } catch (...) {
    if (journal) journal->save();
    throw;
  }
  if (options.slurm) sort_as_planned(plan, recorder.journal().results());
  recorder.journal().save();
}

}  // namespace gpulab::remote
