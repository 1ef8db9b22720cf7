#include "runner/destination.hpp"

#include "base/translation.hpp"
#include "config/workspace_config.hpp"

namespace gpulab {
namespace {

// A workspace keeps its own results, so that its report and its submission have them.
fs::path results_folder(const Plan& plan, const Destination& destination) {
  if (!destination.output.empty()) return destination.output;
  const fs::path home = is_workspace(plan.base) ? plan.base : fs::path();
  return (home / "results").lexically_normal();
}

void require_same_hardware(const fs::path& file, const Results& results, const Machine& machine) {
  if (results.machines[0].hardware() == machine.hardware()) return;
  throw Error("cannot resume {} here: it was measured on {}, and this is {}", file.string(),
              results.machines[0].hardware(), machine.hardware());
}

}  // namespace

bool Destination::is_folder() const {
  return output.empty() || output.ends_with('/') || fs::is_directory(output);
}

std::optional<fs::path> file_to_resume(const Plan& plan, const Results& fresh,
                                       const Destination& destination, const Warn& warn) {
  if (!destination.is_folder())
    return holds_results(destination.output) ? std::optional(destination.output) : std::nullopt;
  const fs::path folder = results_folder(plan, destination);
  auto file = unfinished_results_file(folder, fresh);
  if (!file)
    warn(
        translatable("There is no unfinished run in {} of this config and its files as they are "
                     "now, so a new one starts.",
                     folder.string()));
  return file;
}

fs::path results_file_for(const Plan& plan, const Destination& destination, const Warn& warn) {
  if (!destination.is_folder()) return destination.output;
  if (destination.resume) {
    if (const auto file = file_to_resume(plan, empty_results(plan), destination, warn))
      return *file;
  }
  return new_results_file(results_folder(plan, destination), plan.lab->name);
}

bool holds_results(const fs::path& file) { return fs::exists(file) && fs::file_size(file) > 0; }

Journal open_journal(const fs::path& file, const Plan& plan, const Machine& machine, bool resume) {
  Results start = resume && holds_results(file) ? resumed_results(file, plan) : empty_results(plan);
  if (std::erase_if(start.measurements, std::mem_fn(&Measurement::disturbed)) > 0)
    start.complete = false;
  if (start.measurements.empty()) start.machines = {machine};
  require_same_hardware(file, start, machine);
  return {file, std::move(start)};
}

}  // namespace gpulab
