#include "runner/run.hpp"

#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/units.hpp"
#include "cli/cluster_flags.hpp"
#include "course/cluster/run_parts.hpp"
#include "course/open_lab.hpp"
#include "course/workspace.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

struct RunArguments {
  Strings configs, settings;
  std::string output;
  bool resume = false, events = false, merge = false;
  ClusterFlags cluster;
};

// The lab's own config, or else its defaults.
Plan plan_of_lab(const Lab& lab, Strings settings) {
  settings.push_back("plugin=" + dump(fs::absolute(lab.file)));
  if (const fs::path own = lab.folder() / "config.yaml"; fs::exists(own))
    return read_plan(own, settings, print_message);
  return make_plan(parse_yaml({lab.name, "lab: " + lab.name, false}), {}, settings, print_message);
}

// A file, or - for standard input; a workspace or a lab's folder; or by its name a shipped config
// or a lab.
Plan plan_named(const std::string& name, const Strings& settings) {
  if (name == "-")
    return make_plan(parse_yaml({"config", read_file("/dev/stdin", max_yaml_bytes)}), {}, settings,
                     print_message);
  if (fs::is_directory(name) && is_workspace(name))
    return read_plan(workspace_config(name), settings, print_message);
  if (fs::is_directory(name) && (is_lab_source(name) || !plugins_in(name).empty()))
    return plan_of_lab(*open_lab(name, print_message), settings);
  if (name == ".")
    throw Error(
        "name a config or a lab, as in `gpulab run vecadd`, or run this in a workspace, which has "
        "a run.yaml");
  if ((fs::exists(name) && !fs::is_directory(name)) || safe_name(name) != name ||
      fs::path(name).has_extension())
    return read_plan(name, settings, print_message);
  if (const fs::path shipped = share_folder() / "configs" / (name + ".yaml"); fs::exists(shipped))
    return read_plan(shipped, settings, print_message);
  return plan_of_lab(*Catalog(print_message).find(name), settings);
}

fs::path results_file_for(const Plan& plan, const RunArguments& arguments) {
  const bool to_folder = arguments.output.empty() || arguments.output.ends_with('/') ||
                         fs::is_directory(arguments.output);
  if (!to_folder) return arguments.output;
  // A workspace keeps its own results, so that its report and its submission have them.
  const fs::path home = is_workspace(plan.base) ? plan.base : fs::path();
  const fs::path folder =
      arguments.output.empty() ? (home / "results").lexically_normal() : fs::path(arguments.output);
  if (arguments.resume) {
    if (const auto file = unfinished_results_file(folder, plan)) return *file;
    print_message(fmt::format(
        "There is no unfinished run of this config in {}, so a new one starts.", folder.string()));
  }
  return new_results_file(folder, plan.lab->name);
}

void print_event(const char* kind, Json event) {
  event["event"] = kind;
  print_result(dump(event) + '\n');
}

RunOptions reporting(bool events, ProgressLine& line) {
  RunOptions options;
  options.on_progress = [&line](const Progress& p) {
    line.show(p.done, p.total, p.label, p.seconds_left);
  };
  if (!events) return options;
  options.on_progress = [](const Progress& p) {
    print_event("progress", {{"done", p.done},
                             {"total", p.total},
                             {"label", p.label},
                             {"seconds_left", p.seconds_left ? Json(*p.seconds_left) : Json()}});
  };
  options.on_measurement = [](const Measurement& m) {
    print_event("measurement", {{"measurement", m}});
  };
  return options;
}

bool show_outcome(const Results& results, const fs::path& file, const RunArguments& arguments) {
  if (!arguments.events)
    print_result(render(summary_table(results), TableFormat::text) + variant_remarks(results));
  print_message(fmt::format("\nResults: {}\n", file.string()));
  return results.complete && std::ranges::none_of(results.measurements, [](const Measurement& m) {
           return is_failure(m.status) || !m.suspect.empty();
         });
}

bool run_one(const Plan& plan, const Machine& machine, const RunArguments& arguments) {
  const bool whole = arguments.cluster.part.empty();
  const Part part = whole ? Part() : parse_part(arguments.cluster.part);
  const fs::path file =
      whole ? results_file_for(plan, arguments) : part_file(arguments.output, part);
  const bool resuming = whole && arguments.resume && fs::exists(file) && fs::file_size(file) > 0;
  Results start = resuming ? resumed_results(file, plan) : empty_results(plan);
  if (start.measurements.empty()) start.machines = {machine};
  Journal journal(file, std::move(start));
  if (arguments.events) print_event("start", {{"file", fs::absolute(file)}});
  try {
    ProgressLine line;
    RunOptions options = reporting(arguments.events, line);
    const std::vector<std::size_t> problems = problem_numbers(plan);
    options.wanted = [&](const Job& job) {
      return part.takes(problems[static_cast<std::size_t>(&job - plan.jobs.data())]);
    };
    run_plan(plan, machine, journal, options);
  } catch (const Interrupted&) {
    print_message(fmt::format(
        "Interrupted. {} kept in {}; the same command with --resume finishes the rest.",
        plural(static_cast<std::int64_t>(journal.results().measurements.size()), "measurement"),
        file.string()));
    throw;
  }
  return show_outcome(journal.results(), file, arguments);
}

// With --slurm the parts are run first; with --merge another scheduler has run them.
bool run_in_parts(const Plan& plan, const std::string& config, const RunArguments& arguments) {
  const fs::path file = results_file_for(plan, arguments);
  const WriteLock lock(file);
  if (!arguments.resume && !arguments.merge) fs::remove_all(parts_folder(file));
  std::size_t count = count_of_parts(file);
  if (count == 0 && arguments.merge)
    throw Error("there are no parts to merge in {}", parts_folder(file).string());
  if (count == 0 && arguments.resume && fs::exists(file) && fs::file_size(file) > 0) {
    const Results stored = resumed_results(file, plan);
    if (stored.complete) return show_outcome(stored, file, arguments);
    if (!stored.measurements.empty())
      throw Error("{} was begun without --slurm. Resume it so, or name another file.",
                  file.string());
  }
  if (count == 0)
    count = std::min(arguments.cluster.parts, std::ranges::max(problem_numbers(plan)) + 1);
  const auto save = [&] {
    Merged merged = merge_parts(plan, file, count);
    if (merged.results.machines.empty()) merged.results.machines = {probe_machine()};
    write_file(file, results_text(merged.results));
    return merged;
  };
  Merged merged = save();
  std::function lost_text = [&](std::size_t number) {
    return fmt::format("Part {}/{} is missing or unfinished.", number, count);
  };
  if (arguments.cluster.slurm) {
    Strings command = {"run", fs::exists(config) ? fs::absolute(config).string() : config,
                       "--output=" + fs::absolute(file).string()};
    for (const auto& setting : arguments.settings) command.push_back("--set=" + setting);
    lost_text = run_on_slurm(arguments.cluster, command, merged.missing, count, parts_folder(file));
    merged = save();
  }
  if (merged.missing.empty()) fs::remove_all(parts_folder(file));
  const bool all_right = show_outcome(merged.results, file, arguments);
  for (const std::size_t number : merged.missing) print_message(lost_text(number));
  if (!merged.missing.empty() && arguments.cluster.slurm)
    print_message("The same command with --resume runs only what was lost.");
  return all_right;
}

int run(const RunArguments& arguments) {
  std::vector<Plan> plans;
  const Strings configs =
      arguments.configs.empty() ? Strings{workspace_around(".")} : arguments.configs;
  if (arguments.cluster.slurm && has(configs, "-"))
    throw Error("the nodes cannot read this standard input. Put the config in a file.");
  if ((arguments.merge || !arguments.cluster.part.empty()) && !arguments.output.ends_with(".json"))
    throw Error("--part and --merge need -o, with the .json file that the parts are for");
  for (const auto& name : configs) plans.push_back(plan_named(name, arguments.settings));
  if (plans.size() > 1 && !arguments.output.empty() && !arguments.output.ends_with('/') &&
      !fs::is_directory(arguments.output)) {
    throw Error(
        "each config has a results file of its own, so with several -o must name a folder: -o {}/",
        fs::path(arguments.output).stem().string());
  }
  const bool measures_here = !arguments.cluster.slurm && !arguments.merge;
  Machine machine = probe_machine();
  if (measures_here) add_peaks(machine);
  if (machine.busy > 0)
    print_message(
        "Other programs are using the CPU, which slows the CPU variants. Close them for true "
        "speedups.");
  bool all_right = true;
  for (std::size_t p = 0; p < plans.size(); ++p)
    all_right &= measures_here ? run_one(plans[p], machine, arguments)
                               : run_in_parts(plans[p], configs[p], arguments);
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
  command.add_option("-o,--output", arguments.output,
                     "The results file, or its folder (default: a new file in results/)");
  command.add_flag("--resume", arguments.resume, "Finish a run that was stopped");
  command.add_flag("--events", arguments.events, "Print progress as JSON lines, for programs");
  add_cluster_flags(command, arguments.cluster);
  command.add_flag("--merge", arguments.merge, "Join the parts of the file that -o names")
      ->excludes("--slurm", "--part");
}

}  // namespace gpulab
