#include "base/translation.hpp"
#include "config/sweep.hpp"
#include "profile/collect/profiler.hpp"
#include "profile/profile_file.hpp"
#include "remote/server/workplace.hpp"

namespace gpulab::remote {
namespace {

// A relative one stays as it was typed, since findings repeat it.
fs::path typed_path(const Path& path, const Workplace& place) {
  return path.value.is_absolute() ? place.path_of(path) : path.value;
}

// With the file that it names, alone or as in --in=FILE, where that is now.
std::string argument_here(const std::string& argument, const Workplace& place) {
  for (const std::size_t start : {std::size_t{0}, argument.find('=') + 1}) {
    std::error_code too_long;
    const fs::path sent = typed_path({argument.substr(start)}, place);
    if (fs::is_regular_file(sent, too_long)) return argument.substr(0, start) + sent.string();
  }
  return argument;
}

ProgramRequest program_request_for(const WholeProgram& program, const ProfileOptions& options,
                                   const Workplace& place) {
  ProgramRequest request{
      .macros = program.macros,
      .libraries = program.libraries,
      .managed = program.managed,
      .limits = {.gpus = options.gpus, .seconds = options.seconds, .gigabytes = program.gigabytes},
      .keeps_output = true};
  if (program.paths.empty()) throw Error("the job names no program");
  for (const Path& path : program.paths) request.paths.push_back(typed_path(path, place));
  for (const Path& folder : program.include_folders)
    request.include_folders.push_back(typed_path(folder, place));
  for (const Path& argument : program.arguments)
    request.arguments.push_back(argument_here(argument.value, place));
  return request;
}

GpuModel model_for(const ProfileJob& job, const Machine& machine) {
  const std::string name = job.gpu.value;
  if (name.empty())
    return read_gpu_model(gpu_model_for(machine.gpus.empty() ? "" : machine.gpus[0].name));
  return read_gpu_model(mentions(name, "/") ? path_from(".", name).string() : name);
}

}  // namespace

void perform(const ProfileJob& job, const Workplace& place) {
  constexpr int most_profiled_gpus = 8;
  fs::create_directories(place.path_of(job.folder));
  fs::current_path(place.path_of(job.folder));
  const Machine machine = probe_machine();
  const ProfileOptions options{.gpu = model_for(job, machine),
                               .machine = machine,
                               .on = job.on,
                               .gpus = std::clamp(job.gpus, 1, most_profiled_gpus),
                               .seconds = std::clamp(job.seconds, 0.1, 1e6),
                               .with_rungs = job.with_rungs,
                               .cache = place.cache,
                               .confine = place.confine};
  const auto send = [&](const Profile& profile) {
    place.line.send(Profiled{dump(profiles_json({profile}))});
  };
  if (job.program) {
    place.require_own_account(msgid("a program that is no lab's task"));
    send(profile_program(program_request_for(*job.program, options, place), options));
  }
  for (std::size_t f = 0; f < job.files.size(); ++f) {
    const Task task = place.task_named(job.files[f].task);
    const fs::path file = place.path_of(job.files[f].file);
    place.line.send(Progress{.done = f,
                             .total = job.files.size(),
                             .label = translatable("profiling {}", file.filename().string())});
    const Json params = params_to_profile(task, place.lab(), job.settings);
    place.require_room_for(complete_problem(*place.lab(), params), fs::current_path());
    send(profile_task(place.lab(), task, file, params, options));
  }
}

}  // namespace gpulab::remote
