#include "results/results.hpp"

#include <array>

#include "base/error.hpp"
#include "base/translation.hpp"

namespace gpulab {

std::string name_of(Status status) {
  return std::array{"ok",
                    msgid("wrong"),
                    msgid("crashed"),
                    msgid("timeout"),
                    msgid("build-failed"),
                    msgid("skipped")}
      .at(static_cast<std::size_t>(status));
}

std::string Measurement::standing() const {
  if (status != Status::ok || suspect.empty()) return name_of(status);
  return disturbed ? msgid("disturbed") : msgid("suspect");
}

Json Measurement::settings() const {
  Json all = params;
  if (threads) all["threads"] = *threads;
  if (gpus) all["gpus"] = *gpus;
  return all;
}

std::string Measurement::key() const {
  Strings parts;
  const Json all = settings();
  for (const auto& [name, value] : all.items()) parts.push_back(name + '=' + dump(value));
  std::ranges::sort(parts);
  return variant + '\n' + join(parts, "\n");
}

Json Results::problem_of(const Measurement& measurement) const {
  Json problem = measurement.params;
  for (const auto& knob : knobs) problem.erase(knob);
  return problem;
}

Strings Results::variant_names() const {
  Strings names = names_of(variants);
  for (const auto& measurement : measurements) add_once(names, measurement.variant);
  return names;
}

bool Results::all_right() const {
  return complete && std::ranges::none_of(measurements, [](const Measurement& measurement) {
           return is_failure(measurement.status) || !measurement.suspect.empty() ||
                  measurement.disturbed;
         });
}

bool Results::is_disturbed() const {
  return std::ranges::any_of(measurements, &Measurement::disturbed);
}

std::vector<Results> finished_runs(const fs::path& folder) {
  std::vector<Results> runs;
  const auto settings = [](const Results& run) {
    Json kept = {run.lab};
    for (const char* key : {"params", "points", "threads", "gpus"})
      kept.push_back(run.config.value(key, Json()));
    return kept;
  };
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, [](const fs::path& file) {
    return file.extension() != ".json" || fs::is_empty(file);
  });
  std::ranges::stable_sort(files, {},
                           [](const fs::path& file) { return fs::last_write_time(file); });
  for (const auto& file : files) {
    Results run = read_results(file);
    if (!run.complete) continue;
    std::erase_if(runs, [&](const Results& earlier) { return settings(earlier) == settings(run); });
    runs.push_back(std::move(run));
  }
  return runs;
}

std::vector<Results> newest_runs(const fs::path& folder) {
  std::vector<Results> runs = finished_runs(folder);
  if (runs.empty())
    throw Error(
        "name a results file or a workspace, or use `gpulab run` first: there is no finished run "
        "in {}/",
        folder.string());
  return runs;
}

}  // namespace gpulab
