// Data that is missing from a device, or unset, stale or lost on one side.
#include "check/diagnose/directive_descriptions.hpp"

namespace gpulab {
namespace {

Text mapped_text(const evidence::Section& section, const Scene& scene) {
  return phrase::mapped_at(scene.line_of(section.directive), section_text(section));
}

Text advice_on_loss(const evidence::NotCopiedBack& event, const Scene& scene) {
  const Place skipped = scene.line_of(event.copy_skipped),
              again = scene.line_of(event.entered_again);
  if (skipped)
    return again ? phrase::entered_twice(again, skipped) : phrase::held_by_outer_region(skipped);
  if (event.last_update) return phrase::updates_leave_it_out();
  return scene.backend == Backend::openacc ? phrase::acc_copies_nothing_back()
                                           : phrase::omp_copies_nothing_back();
}

Diagnosis diagnose_unset_result(const evidence::NotCopiedBack& event, const Scene& scene) {
  const Place read = scene.line_of(event.host_read.value_or(Frames()));
  return {.kind = Kind::uninitialized_read,
          .weight = scene.evidence.went_wrong() ? Weight::root_cause : Weight::warning,
          .place = read,
          .seen = {phrase::host_reads_unset(read, scene.line_of(event.removed),
                                            datum_text(event.datum, scene)),
                   mapped_text(event.mapped, scene)},
          .advice = {phrase::whole_section_comes_back()},
          .may_pass_by_luck = true};
}

Text advice_on_stale(const evidence::StaleCopy& event, const Scene& scene) {
  const Place present = scene.line_of(event.found_present),
              again = scene.line_of(event.entered_again);
  if (present && !event.use.writes)
    return again && !event.device_is_stale ? phrase::entered_twice(again, present)
                                           : phrase::clause_found_it_present(present);
  const char* if_openacc = event.device_is_stale ? "update device" : "update self";
  const char* if_openmp = event.device_is_stale ? "target update to" : "target update from";
  return phrase::needs_update(scene.backend == Backend::openacc ? if_openacc : if_openmp);
}

}  // namespace

Diagnosis diagnose(const evidence::UnsetCopy& event, const Scene& scene) {
  const Place directive = scene.line_of(event.directive);
  const Text what = datum_text(event.datum, scene);
  const bool is_device = event.read.agent.is_on_device() || !event.is_private;
  const Phrase& if_mapped =
      event.host_has_value ? phrase::mapped_without_copy : phrase::device_memory_starts_unset;
  return {.kind = Kind::uninitialized_read,
          .weight = scene.evidence.went_wrong() ? Weight::root_cause : Weight::warning,
          .place = scene.line_of(event.read.frames),
          .seen = {act_text(
              event.read, is_device ? phrase::the_device() : phrase::a_thread(),
              (event.is_private ? phrase::own_copy_of : phrase::devices_copy_unset)(what), scene)},
          .advice = {(event.is_private ? phrase::private_starts_unset : if_mapped)(directive)},
          .may_pass_by_luck = true};
}

// Code may read the old copy on purpose, such as to compare the two.
Diagnosis diagnose(const evidence::StaleCopy& event, const Scene& scene) {
  const Place place = scene.line_of(event.use.frames);
  const Phrase& if_read =
      event.device_is_stale ? phrase::device_reads_stale : phrase::host_reads_stale;
  return {.kind = Kind::stale_copy,
          .weight = Weight::root_cause,
          .place = place,
          .seen = {(event.use.writes ? phrase::copy_overwrites_host : if_read)(
                       place, datum_text(event.datum, scene), scene.line_of(event.other_write)),
                   mapped_text(event.mapped, scene)},
          .advice = {advice_on_stale(event, scene)},
          .may_pass_by_luck = true};
}

Diagnosis diagnose(const evidence::NotCopiedBack& event, const Scene& scene) {
  using enum evidence::NotCopiedBack::Sort;
  const Place removal = scene.line_of(event.removed),
              read = scene.line_of(event.host_read.value_or(Frames()));
  Diagnosis diagnosis{.kind = Kind::not_copied_back,
                      .weight = Weight::root_cause,
                      .place = removal,
                      .may_pass_by_luck = true};
  const std::string& name = event.datum.name;
  switch (event.sort) {
    case in_gangs:
      diagnosis.seen = {phrase::scalar_is_lost(removal, name, read)};
      diagnosis.advice = {phrase::scalars_are_firstprivate(name)};
      return diagnosis;
    case in_target:
      diagnosis.seen = {phrase::assigns_own_copy(phrase::region_at(removal), name, read)};
      diagnosis.advice = {phrase::target_copies_scalars(name)};
      return diagnosis;
    case in_task:
      diagnosis.seen = {phrase::assigns_own_copy(phrase::task_from(removal), name, read)};
      diagnosis.advice = {phrase::task_copies_locals(name)};
      return diagnosis;
    case never_set: return diagnose_unset_result(event, scene);
    case removed:
    case still_present: break;
  }
  const Place entry = scene.line_of(event.mapped.directive);
  diagnosis.seen = {
      phrase::never_copied_back(datum_text(event.datum, scene), scene.line_of(event.write)),
      mapped_text(event.mapped, scene)};
  if (event.last_update) {
    diagnosis.place = scene.line_of(event.last_update->directive);
    diagnosis.seen.push_back(
        phrase::last_update_copied(diagnosis.place, section_text(*event.last_update)));
  }
  if (!diagnosis.place) diagnosis.place = entry;
  if (removal != entry)
    diagnosis.seen.push_back(removal ? phrase::removed_without_copy(removal)
                                     : phrase::still_on_device());
  if (read) diagnosis.seen.push_back(phrase::host_then_reads(read));
  diagnosis.advice = {advice_on_loss(event, scene)};
  return diagnosis;
}

Diagnosis diagnose(const evidence::OutsideSection& event, const Scene& scene) {
  const Text what =
      phrase::outside_section(datum_text(event.datum, scene), section_text(event.mapped),
                              scene.line_of(event.mapped.directive));
  return {.kind = Kind::out_of_bounds,
          .place = scene.line_of(event.access.frames),
          .seen = {act_text(event.access, phrase::the_device(), what, scene)},
          .advice = {event.is_inside_array ? phrase::section_too_short()
                                           : phrase::compare_index_and_size()}};
}

Diagnosis diagnose(const evidence::AbsentData& event, const Scene& scene) {
  return {.kind = Kind::not_present,
          .weight = event.is_implied ? Weight::warning : Weight::fault,
          .place = scene.line_of(event.access.frames),
          .seen = {act_text(event.access, phrase::region_at(scene.line_of(event.region)),
                            phrase::not_on_device(datum_text(event.datum, scene)), scene)},
          .advice = {
              event.present_on.value_or(event.device) != event.device
                  ? phrase::present_on_other_device(*event.present_on, event.device)
                  : (event.is_implied ? phrase::clause_is_implied : phrase::needs_data_clause)()}};
}

Diagnosis diagnose(const evidence::BadClause& event, const Scene& scene) {
  using enum evidence::BadClause::Sort;
  const Place place = scene.line_of(event.section.directive);
  const Text section = section_text(event.section);
  Diagnosis diagnosis{
      .kind = Kind::not_present, .place = place, .advice = {phrase::second_is_a_length()}};
  switch (event.sort) {
    case not_present:
      diagnosis.seen = {phrase::clause_needs_present(place, section)};
      diagnosis.advice = {event.present_on
                              ? phrase::present_on_other_device(*event.present_on, event.device)
                              : phrase::look_at_data_regions()};
      break;
    case partly_present:
      diagnosis.seen = {phrase::partly_present(place, section, section_text(event.present.value()),
                                               scene.line_of(event.present->directive))};
      if (event.present->name.empty()) diagnosis.advice = {phrase::routines_take_bytes()};
      diagnosis.advice.insert(diagnosis.advice.begin(), phrase::section_must_be_inside());
      break;
    case beyond_array:
      diagnosis.kind = Kind::out_of_bounds;
      diagnosis.seen = {phrase::section_beyond_array(
          place, section,
          (event.section.element_bytes > 0 ? phrase::elements
                                           : phrase::bytes)(event.array_length))};
      break;
    case host_pointer:
      diagnosis.kind = Kind::host_pointer;
      diagnosis.seen = {phrase::deviceptr_is_hosts(place, event.section.name)};
      diagnosis.advice = {phrase::where_device_addresses_come_from()};
      break;
    case negative_length:
      diagnosis.kind = Kind::out_of_bounds;
      diagnosis.seen = {phrase::section_is_negative(place, section)};
  }
  return diagnosis;
}

Diagnosis diagnose(const evidence::FreedWhilePresent& event, const Scene& scene) {
  const Place place = scene.line_of(event.freed);
  return {.kind = Kind::stale_copy,
          .place = place,
          .seen = {phrase::freed_while_present(place, section_text(event.mapped),
                                               scene.line_of(event.mapped.directive))},
          .advice = {phrase::exit_before_free()}};
}

Diagnosis diagnose(const evidence::NoSuchDevice& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::wrong_device,
          .place = place,
          .seen = {phrase::no_such_device(place, event.number, event.devices - 1)},
          .advice = {phrase::devices_count_from_zero()}};
}

}  // namespace gpulab
