#include "results/results.hpp"

#include <array>

namespace gpulab {

std::string name_of(Status status) {
  return std::array{"ok", "wrong", "crashed", "timeout", "build-failed", "skipped"}.at(static_cast<std::size_t>(status));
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

}  // namespace gpulab
