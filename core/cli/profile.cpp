#include <unistd.h>

#include "base/error.hpp"
#include "cli/named_code.hpp"
#include "config/overrides.hpp"
#include "config/sweep.hpp"
#include "profile/collect/profiler.hpp"
#include "profile/profile_file.hpp"
#include "profile/profile_text.hpp"

namespace gpulab {
namespace {

struct ProfileArguments : NamedCode {
  Strings settings;
  std::string on, gpu, output;
  int gpus = 1;
  bool json = false, without_rungs = false;
};

// The emulator runs every iteration of a directive, so those get a size that is checked.
Json usual_size(const Task& task, const LabPointer& lab) {
  if (task.backend == Backend::cuda && !task.classic.empty()) return task.classic[0].shown;
  return largest_shown_case(task, lab).shown;
}

Json params_for(const Task& task, const LabPointer& lab, const Strings& settings) {
  Json params = usual_size(task, lab);
  for (const std::string& setting : settings) {
    Yaml config;
    apply_override(config, setting, {});
    const Yaml* set = config.find("params");
    const std::vector<Json> points = set ? cross(read_axes(*set, *lab)) : std::vector<Json>();
    if (points.size() != 1)
      throw Error("--set {}: a profile takes one value for one of the lab's parameters", setting);
    params.update(points[0]);
  }
  return params;
}

Profiles profile_tasks(const ProfileArguments& arguments, const ProfileOptions& options) {
  NamedFiles chosen = arguments.choose_files();
  const Workspace& workspace = chosen.workspace;
  const std::string first = chosen.files[0].first.name;
  std::erase_if(chosen.files, [](const auto& file) { return !needs_gpu(file.first.backend); });
  if (chosen.files.empty())
    throw Error("the task {} runs on the CPU, and a profile is of GPU code", first);
  // A task that a workspace lacks is no reason to refuse the others.
  const auto is_missing = [](const auto& file) { return !fs::exists(file.second); };
  if (!std::ranges::all_of(chosen.files, is_missing)) std::erase_if(chosen.files, is_missing);
  Profiles profiles;
  ProgressLine line;
  for (const auto& [task, file] : chosen.files) {
    if (isatty(STDERR_FILENO) != 0)
      line.show(profiles.size(), chosen.files.size(), "profiling " + file.filename().string(), {});
    const Json params = params_for(task, workspace.lab, arguments.settings);
    profiles.push_back(profile_task(workspace.lab, task, file, params, options));
    // There the window and the report find it.
    if (arguments.output.empty() && is_workspace(workspace.folder))
      write_file(
          saved_profiles_folder(workspace.folder) / (safe_name(file.stem().string()) + ".json"),
          dump(profiles_json({profiles.back()}), 1));
  }
  return profiles;
}

Profile profile_whole_program(const ProfileArguments& arguments, const ProfileOptions& options) {
  if (!arguments.settings.empty())
    throw Error("--set is for a lab's parameters. A program's arguments go after --.");
  ProgramRequest request = arguments.program_request();
  request.limits.gpus = options.gpus;
  request.keeps_output = true;
  return profile_program(request, options);
}

int profile(const ProfileArguments& arguments) {
  ProfileOptions options{.gpus = arguments.gpus,
                         .seconds = arguments.program_request().limits.seconds,
                         .with_rungs = !arguments.without_rungs};
  if (!arguments.on.empty())
    options.on = arguments.on == "gpu" ? Processor::gpu : Processor::emulator;
  options.machine = probe_machine();
  const auto& gpus = options.machine.gpus;
  options.gpu = read_gpu_model(
      arguments.gpu.empty() ? gpu_model_for(gpus.empty() ? "" : gpus[0].name) : arguments.gpu);
  if (fs::exists(arguments.output) && !is_profile_file(arguments.output))
    throw Error("{} is there already, and is not a profile. Choose another name.",
                arguments.output);

  const Profiles profiles = arguments.is_program()
                                ? Profiles{profile_whole_program(arguments, options)}
                                : profile_tasks(arguments, options);
  const std::string json = dump(profiles_json(profiles), 1) + '\n';
  Strings texts;
  for (const Profile& made : profiles) texts.push_back(profile_text(made));
  print_result(arguments.json ? json : join(texts, "\n"));
  if (!arguments.output.empty()) write_file(arguments.output, json);
  if (std::ranges::any_of(profiles, &Profile::has_failed)) return something_wrong;
  const auto is_empty = [](const Profile& made) {
    return made.kernels.empty() && made.loops.empty();
  };
  return std::ranges::all_of(profiles, is_empty) ? not_judged : all_well;
}

}  // namespace

void add_profile(CommandLine& line) {
  auto [command, arguments] =
      line.add("profile", "Say why a kernel is slow, with or without a GPU", profile);
  arguments.add_flags(command, line);
  command.add_option("--set", arguments.settings, "A parameter of the lab, as KEY=VALUE")
      ->allow_extra_args(false);
  command
      .add_option("--on", arguments.on,
                  "Only on one of them (default: on both, where there is a GPU)")
      ->check(CLI::IsMember({"gpu", "emulator"}));
  command.add_option("--gpu", arguments.gpu,
                     "The GPU to estimate for: " + join(gpu_model_names()) +
                         ", or a file (default: this machine's, or h100)");
  command.add_option("--gpus", arguments.gpus, "How many GPUs to use (default: 1)")
      ->check(CLI::Range(1, 8));
  command.add_flag("--no-rungs", arguments.without_rungs,
                   "Leave out the comparison with the lab's variants");
  command.add_flag("--json", arguments.json, "Print JSON");
  command.add_option("-o,--output", arguments.output,
                     "Save the JSON, for the window, a chart or a report");
}

}  // namespace gpulab
