// Things that right code may do too, and that are told only beside a wrong output.
#include <set>

#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

Diagnosis root_cause(Kind kind, const Place& place, const Text& seen, const Text& advice) {
  return {.kind = kind,
          .weight = Weight::root_cause,
          .place = place,
          .seen = {seen},
          .advice = {advice}};
}

std::optional<Diagnosis> comma_in_shape(const Scene& scene) {
  if (!scene.comma_operator) return std::nullopt;
  for (const auto& launch : scene.events<evidence::Launch>()) {
    if (launch.block.y > 1 && launch.grid.y > 1) continue;
    return Diagnosis{.kind = Kind::comma_operator,
                     .weight = Weight::root_cause,
                     .place = scene.comma_operator,
                     .seen = {phrase::sentence(launch_text(launch, scene)),
                              phrase::comma_at(scene.comma_operator)},
                     .advice = {phrase::comma_is_an_operator()}};
  }
  return std::nullopt;
}

std::optional<Diagnosis> aliased_shared(const Scene& scene) {
  const auto* event = evidence::first_of_type<evidence::SharedAliased>(scene.evidence.events);
  if (!event) return std::nullopt;
  const Place place = scene.line_of(event->frames);
  return root_cause(Kind::shared_aliased, place,
                    phrase::shared_aliased(event->first, event->second, place),
                    phrase::one_dynamic_array());
}

std::optional<Diagnosis> variable_set_on_some_gpus(const Scene& scene) {
  const auto sets = scene.events<evidence::VariableSet>();
  std::set<int> busy;
  for (const auto& launch : scene.events<evidence::Launch>()) busy.insert(launch.device);
  for (const auto& set : sets) {
    for (const int device : busy) {
      const auto is_set_there = [&](const evidence::VariableSet& other) {
        return other.name == set.name && other.device == device;
      };
      if (std::ranges::any_of(sets, is_set_there)) continue;
      const Place place = scene.line_of(set.frames);
      return root_cause(Kind::wrong_device, place,
                        phrase::variable_unset_on_gpu(place, set.name, set.device, device),
                        phrase::each_gpu_has_its_own());
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnosis> diagnose_overlapping_slices(const Scene& scene) {
  const auto* event = evidence::first_of_type<evidence::SlicesOverlap>(scene.evidence.events);
  if (!event) return std::nullopt;
  const Place place = scene.line_of(event->frames);
  return root_cause(Kind::slices_overlap, place,
                    phrase::slices_overlap(place, event->first_device, event->second_device,
                                           location_text(event->location, scene)),
                    phrase::look_at_slices());
}

Diagnoses diagnose_circumstances(const Scene& scene) {
  Diagnoses diagnoses;
  for (const auto rule :
       {comma_in_shape, aliased_shared, diagnose_overlapping_slices, variable_set_on_some_gpus}) {
    if (auto diagnosis = rule(scene)) diagnoses.push_back(std::move(*diagnosis));
  }
  return diagnoses;
}

}  // namespace gpulab
