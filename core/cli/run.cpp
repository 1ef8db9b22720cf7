#include "runner/run.hpp"

#include "base/interrupt.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "cli/cluster_flags.hpp"
#include "cli/host_flag.hpp"
#include "course/cluster/split_run.hpp"
#include "course/named_plan.hpp"
#include "course/workspace.hpp"
#include "machine/gpu_turn.hpp"
#include "results/tables.hpp"
#include "runner/destination.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

struct RunArguments {
  Strings configs, settings;
  Destination destination;
  bool events = false, merge = false, dry = false;
  ClusterFlags cluster;
  HostFlag host;
};

void print_event(const char* kind, Json event) {
  event["event"] = kind;
  print_result(dump(event) + '\n');
}

RunOptions printing_events() {
  RunOptions options;
  options.on_progress = [](const Progress& progress) {
    const Json seconds_left = progress.seconds_left ? Json(*progress.seconds_left) : Json();
    print_event("progress", {{"done", progress.done},
                             {"total", progress.total},
                             {"label", progress.label},
                             {"seconds_left", seconds_left}});
  };
  options.on_measurement = [](const Measurement& measurement) {
    print_event("measurement", {{"measurement", measurement}});
  };
  return options;
}

RunOptions showing_progress(ProgressLine& line) {
  return {.on_progress = [&line](const Progress& progress) {
    line.show(progress.done, progress.total, progress.label, progress.seconds_left);
  }};
}

void print_outcome(const Results& results, const fs::path& file, const RunArguments& arguments) {
  if (!arguments.events)
    print_result(render(summary_table(results), TableFormat::text) + variant_remarks(results));
  print_message('\n' + tr("Results: {file}", {{"file", file}}) + '\n');
}

std::string what_is_kept(Journal& journal) {
  return translatable("{} kept in {}; the same command with --resume finishes the rest.",
                      translatable_count("{} measurement", "{} measurements",
                                         std::ssize(journal.results().measurements)),
                      journal.file().string());
}

// This and the next three return whether all was right.
bool measure_here(const Plan& plan, const RunArguments& arguments) {
  static const Machine machine = probe_machine();
  const Destination& destination = arguments.destination;
  const bool whole = arguments.cluster.part.empty();
  const Part part = whole ? Part() : parse_part(arguments.cluster.part);
  const fs::path file = whole ? results_file_for(plan, destination, print_message)
                              : part_file(destination.output, part);
  Journal journal = open_journal(file, plan, machine, whole && destination.resume);
  if (arguments.events) print_event("start", {{"file", fs::absolute(file)}});
  try {
    ProgressLine line;
    RunOptions options = arguments.events ? printing_events() : showing_progress(line);
    options.warn = print_message;
    options.wanted = jobs_of_part(plan, part);
    run_plan(plan, machine, journal, options);
  } catch (const Interrupted&) {
    print_message(translatable("Interrupted. {}", what_is_kept(journal)));
    throw;
  }
  print_outcome(journal.results(), file, arguments);
  return journal.results().all_right();
}

bool measure_on_host(const Plan& plan, remote::Host host, const RunArguments& arguments) {
  std::optional<Journal> journal;
  try {
    ProgressLine line;
    const RunOptions showing = arguments.events ? printing_events() : showing_progress(line);
    host.on_progress = showing.on_progress;
    remote::FarRunOptions options{.destination = arguments.destination,
                                  .on_measurement = showing.on_measurement};
    options.on_start = [&](const fs::path& file) {
      if (arguments.events) print_event("start", {{"file", fs::absolute(file)}});
    };
    if (arguments.cluster.slurm)
      options.slurm = {.sbatch = arguments.cluster.sbatch_words(),
                       .parts = arguments.cluster.parts};
    remote::run_on(host, plan, options, journal);
  } catch (const Interrupted&) {
    if (journal) print_message(translatable("Interrupted. {}", what_is_kept(*journal)));
    throw;
  } catch (const Error& error) {
    if (!journal || journal->results().measurements.empty()) throw;
    throw Error("{}\n{}", error.what(), what_is_kept(*journal));
  }
  const Results& results = journal.value().results();
  print_outcome(results, results.file, arguments);
  if (!results.complete) print_message("The same command with --resume runs only what was lost.");
  return results.all_right();
}

bool measure_on_slurm(const Plan& plan, const std::string& config, const RunArguments& arguments) {
  if (config == "-")
    throw Error("the nodes cannot read this standard input. Put the config in a file.");
  const fs::path file = results_file_for(plan, arguments.destination, print_message);
  LostText lost_text;
  const auto run_parts = [&](const std::vector<std::size_t>& numbers, std::size_t count) {
    Strings command = {"run", fs::exists(config) ? fs::absolute(config).string() : config,
                       "--output=" + fs::absolute(file).string()};
    for (const auto& setting : arguments.settings) command.push_back("--set=" + setting);
    lost_text =
        run_on_slurm(arguments.cluster, gpulab_jobs(command, numbers, count, parts_folder(file)));
  };
  const Merged merged = run_split(plan, file,
                                  {.resume = arguments.destination.resume,
                                   .most_parts = arguments.cluster.parts,
                                   .run_parts = run_parts});
  print_outcome(merged.results, file, arguments);
  for (const std::size_t number : merged.missing) print_message(lost_text(number));
  if (!merged.missing.empty())
    print_message("The same command with --resume runs only what was lost.");
  return merged.results.all_right();
}

bool merge_measured(const Plan& plan, const RunArguments& arguments) {
  const fs::path file = results_file_for(plan, arguments.destination, print_message);
  const Merged merged = merge_run(plan, file);
  print_outcome(merged.results, file, arguments);
  for (const std::size_t number : merged.missing)
    print_message(translatable("Part {}/{} is missing or unfinished.", number, merged.count));
  return merged.results.all_right();
}

int run(const RunArguments& arguments) {
  const std::string& output = arguments.destination.output;
  const Strings configs =
      arguments.configs.empty() ? Strings{workspace_around(".")} : arguments.configs;
  for (const std::string& config : configs) {
    if (is_source(config))
      throw Error(
          "{} is code, and `gpulab run` takes a config. To build and run it on the emulator: {}",
          config, shell_line({"gpulab", "check", config}));
  }
  if ((arguments.merge || !arguments.cluster.part.empty()) && !output.ends_with(".json"))
    throw Error("--part and --merge need -o, with the .json file that the parts are for");
  std::vector<Plan> plans;
  for (const auto& name : configs)
    plans.push_back(plan_named(name, arguments.settings, print_message));
  if (plans.size() > 1 && !arguments.destination.is_folder()) {
    throw Error(
        "each config has a results file of its own, so with several -o must name a folder: -o {}/",
        fs::path(output).stem().string());
  }
  if (arguments.dry) {
    for (const Plan& plan : plans)
      print_result(tr_count("It would make {count} measurement.",
                            "It would make {count} measurements.", std::ssize(plan.jobs)) +
                   '\n');
    return all_well;
  }
  for (const Plan& plan : plans) {
    if (!plan.base.empty() && is_workspace(plan.base)) note_as_own(plan.base);
  }
  if (arguments.events)
    listen_to_waits([](const std::string& text) { print_event("waiting", {{"text", text}}); });
  bool all_right = true;
  for (std::size_t p = 0; p < plans.size(); ++p) {
    // A scheduler's job is where it is meant to be, whatever host its config names.
    const bool stays = arguments.merge || !arguments.cluster.part.empty();
    if (const auto host = stays ? std::nullopt : arguments.host.choose(plans[p].host)) {
      all_right &= measure_on_host(plans[p], *host, arguments);
    } else if (arguments.cluster.slurm) {
      all_right &= measure_on_slurm(plans[p], configs[p], arguments);
    } else if (arguments.merge) {
      all_right &= merge_measured(plans[p], arguments);
    } else {
      all_right &= measure_here(plans[p], arguments);
    }
  }
  return all_right ? all_well : something_wrong;
}

}  // namespace

void add_run(CommandLine& line) {
  auto [command, arguments] =
      line.add("run", "Measure what a config lists; in a workspace, its run.yaml", run);
  command.add_option("configs", arguments.configs,
                     "Config files, or the names of labs or of shipped configs");
  command.add_option("--set", arguments.settings, "Change a key or parameter of the config")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("-o,--output", arguments.destination.output,
                     "The results file, or its folder (default: a new file in results/)");
  command.add_flag("--resume", arguments.destination.resume, "Finish a run that was stopped");
  command.add_flag("--events", arguments.events, "Print progress as JSON lines, for programs");
  command.add_flag("--dry-run", arguments.dry, "Only read the config, and say what is wrong in it");
  add_cluster_flags(command, arguments.cluster);
  command.add_flag("--merge", arguments.merge, "Join the parts of the file that -o names")
      ->excludes("--slurm", "--part");
  arguments.host.add_to(command)->excludes("--part", "--merge");
}

}  // namespace gpulab
