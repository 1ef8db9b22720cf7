#include "base/error.hpp"
#include "base/translation.hpp"
#include "cli/host_flag.hpp"
#include "cli/named_code.hpp"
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
  HostFlag host;

  std::optional<Processor> processor() const {
    if (on.empty()) return std::nullopt;
    return on == "gpu" ? Processor::gpu : Processor::emulator;
  }
};

ProfileOptions options_here(const ProfileArguments& arguments) {
  const Machine machine = probe_machine();
  const std::string real_gpu = machine.gpus.empty() ? "" : machine.gpus[0].name;
  return {.gpu = read_gpu_model(arguments.gpu.empty() ? gpu_model_for(real_gpu) : arguments.gpu),
          .machine = machine,
          .on = arguments.processor(),
          .gpus = arguments.gpus,
          .seconds = arguments.program_request().limits.seconds,
          .with_rungs = !arguments.without_rungs};
}

remote::ProfileJob job_for(const ProfileArguments& arguments) {
  return {.folder = {fs::current_path()},
          .settings = arguments.settings,
          .on = arguments.processor(),
          .gpu = {arguments.gpu},
          .gpus = arguments.gpus,
          .seconds = arguments.program_request().limits.seconds,
          .with_rungs = !arguments.without_rungs};
}

NamedFiles files_for_the_gpu(const ProfileArguments& arguments) {
  NamedFiles chosen = arguments.choose_files();
  const std::string first = chosen.files[0].first.name;
  std::erase_if(chosen.files, [](const auto& file) { return !needs_gpu(file.first.backend); });
  if (chosen.files.empty())
    throw Error("the task {} runs on the CPU, and a profile is of GPU code", first);
  // A task that a workspace lacks is no reason to refuse the others.
  const auto is_missing = [](const auto& file) { return !fs::exists(file.second); };
  if (!std::ranges::all_of(chosen.files, is_missing)) std::erase_if(chosen.files, is_missing);
  return chosen;
}

Profiles profile_tasks(const ProfileArguments& arguments) {
  const NamedFiles chosen = files_for_the_gpu(arguments);
  const Workspace& workspace = chosen.workspace;
  Profiles profiles;
  const auto take = [&](const Profile& made) {
    const fs::path& file = chosen.files.at(profiles.size()).second;
    profiles.push_back(made);
    if (!arguments.output.empty() || !is_workspace(workspace.folder)) return;
    if (const auto moved = save_profile(made, workspace.folder, safe_name(file.stem().string())))
      print_message(tr(
          "This profile was made without a GPU. The earlier one, from a GPU, has moved to {file}.",
          {{"file", *moved}}));
  };
  ProgressLine line;
  if (auto host = arguments.host.choose_for_code(workspace.folder, arguments.on)) {
    host->on_progress = showing_in_terminal(line);
    remote::ProfileJob job = job_for(arguments);
    job.files = chosen.to_send();
    for (const std::string& text : remote::profile_tasks_on(*host, *workspace.lab, job))
      take(parse_profiles(text, host->name).at(0));
    return profiles;
  }
  const ProfileOptions options = options_here(arguments);
  for (const auto& [task, file] : chosen.files) {
    showing_in_terminal(line)({.done = profiles.size(),
                               .total = chosen.files.size(),
                               .label = translatable("profiling {}", file.filename().string())});
    const Json params = params_to_profile(task, workspace.lab, arguments.settings);
    take(profile_task(workspace.lab, task, file, params, options));
  }
  return profiles;
}

Profile profile_whole_program(const ProfileArguments& arguments) {
  if (!arguments.settings.empty())
    throw Error("--set is for a lab's parameters. A program's arguments go after --.");
  ProgramRequest request = arguments.program_request();
  request.limits.gpus = arguments.gpus;
  request.keeps_output = true;
  if (const auto host = arguments.host.choose_for_code(".", arguments.on))
    return parse_profiles(remote::profile_program_on(*host, request, job_for(arguments)),
                          host->name)
        .at(0);
  return profile_program(request, options_here(arguments));
}

int profile(const ProfileArguments& arguments) {
  if (fs::exists(arguments.output) && !is_profile_file(arguments.output))
    throw Error("{} is there already, and is not a profile. Choose another name.",
                arguments.output);
  const Profiles profiles = arguments.is_program() ? Profiles{profile_whole_program(arguments)}
                                                   : profile_tasks(arguments);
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
  arguments.host.add_to(command);
  command.add_option("--set", arguments.settings, "A parameter of the lab, as KEY=VALUE")
      ->allow_extra_args(false);
  command
      .add_option("--on", arguments.on,
                  "Only on one of them (default: on both, where there is a GPU)")
      ->check(CLI::IsMember({"gpu", "emulator"}));
  command.add_option(
      "--gpu", arguments.gpu,
      translatable("The GPU to estimate for: {}, or a file (default: this machine's, or h100)",
                   join(gpu_model_names())));
  command.add_option("--gpus", arguments.gpus, "How many GPUs to use (default: 1)")
      ->check(CLI::Range(1, 8));
  command.add_flag("--no-rungs", arguments.without_rungs,
                   "Leave out the comparison with the lab's variants");
  command.add_flag("--json", arguments.json, "Print JSON");
  command.add_option("-o,--output", arguments.output,
                     "Save the JSON, for the window, a chart or a report");
}

}  // namespace gpulab
