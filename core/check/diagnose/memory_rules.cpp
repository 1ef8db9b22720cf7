// Accesses that go where they may not, or that read what nothing wrote.
#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

using evidence::Origin, evidence::Space, evidence::StrayAccess;

Text outside_location(const StrayAccess& event, const Scene& scene) {
  const auto& [buffer, offset] = event.location.value();
  if (buffer.element_bytes > 0 && buffer.origin == Origin::lab) {
    const auto size = static_cast<std::int64_t>(buffer.element_bytes);
    const std::int64_t first_outside =
        offset < 0 ? offset - size + 1 : std::max(offset, static_cast<std::int64_t>(buffer.bytes));
    return outside_text(buffer.name, first_outside / size, buffer.bytes / buffer.element_bytes);
  }
  Text named = buffer_text(buffer, scene);
  if (buffer.element_bytes > 0)
    return phrase::with_size(location_text(*event.location, scene),
                             phrase::elements(buffer.bytes / buffer.element_bytes));
  if (buffer.origin == Origin::variable)
    named = phrase::with_size(named, phrase::bytes(buffer.bytes));
  return (offset < 0 ? phrase::before_start : phrase::past_end)(phrase::bytes(event.access.bytes),
                                                                offset, named);
}

// Units are blamed only if the piece would fit with one factor of the element's size taken out.
Text advice_on_copy(const StrayAccess& event, const Scene& scene) {
  const auto& [buffer, offset] = event.location.value();
  const std::size_t bytes = event.access.bytes, start = static_cast<std::size_t>(offset);
  if (event.access.has_negative_size()) return phrase::size_is_negative();
  if (scene.is_program()) return phrase::work_out_the_piece();
  for (const BufferSpec& spec : scene.problem().buffers()) {
    const std::size_t size = spec.element_bytes;
    const bool start_is_scaled =
        offset > 0 && start % (size * size) == 0 && start / size + bytes <= buffer.bytes;
    const bool length_is_scaled =
        start + bytes / size == buffer.bytes && bytes % (size * size) == 0;
    if (start_is_scaled || length_is_scaled) return phrase::sizes_are_bytes();
  }
  return phrase::work_out_the_piece();
}

Text advice_on_freed(evidence::FreedBy by) {
  if (by == evidence::FreedBy::reset) return phrase::reset_frees_all();
  return by == evidence::FreedBy::destructor ? phrase::destructor_frees() : phrase::free_it_last();
}

// Who else strays tells a missing test from a loose one.
Text advice_on_overrun(const StrayAccess& event, const Scene& scene) {
  const auto& [buffer, offset] = event.location.value();
  if (buffer.origin == Origin::allocated && !scene.is_program() &&
      is_count_of_elements(buffer.bytes, scene.problem()))
    return phrase::allocated_in_elements();
  if (!event.access.call.empty()) return advice_on_copy(event, scene);
  if (buffer.space == Space::shared && buffer.name.empty()) return phrase::dynamic_shared_size();
  const bool is_at_the_edge = std::cmp_equal(offset, buffer.bytes) &&
                              buffer.origin != Origin::variable && !scene.is_program() &&
                              is_size_of_a_buffer(buffer.bytes, scene.problem());
  if (!is_at_the_edge || event.later_threads == 0) return phrase::compare_index_and_size();
  if (event.later_strays == 0) return phrase::one_too_far();
  return event.later_strays == event.later_threads ? phrase::nothing_stops_threads()
                                                   : phrase::compare_index_and_size();
}

struct StrayReading {
  Kind kind;
  Text what, advice;
};

StrayReading read_host_memory(const StrayAccess& event, const Scene& scene) {
  if (!event.location)
    return {Kind::host_pointer, phrase::host_or_nowhere(), phrase::only_cudas_memory()};
  if (event.location->buffer.origin == Origin::variable)
    return {Kind::host_pointer,
            phrase::in_host_memory(phrase::hosts_variable(event.location->buffer.name)),
            phrase::keep_it_on_the_gpu()};
  return {Kind::host_pointer, phrase::in_host_memory(location_text(*event.location, scene)),
          phrase::passes_hosts_pointer()};
}

StrayReading read_stray(const StrayAccess& event, const Scene& scene) {
  using enum StrayAccess::Sort;
  switch (event.sort) {
    case null: return {Kind::null_pointer, phrase::through_null(), phrase::pointer_needs_memory()};
    case unset:
      return {Kind::null_pointer, phrase::through_unset(), phrase::pointer_needs_memory()};
    case constant:
      return {Kind::constant_written, phrase::constant_memory(),
              phrase::only_host_writes_constants()};
    case host_memory: return read_host_memory(event, scene);
    default: break;
  }
  const evidence::Buffer& buffer = event.location.value().buffer;
  switch (event.sort) {
    case freed:
      return {Kind::use_after_free,
              phrase::freed_at(buffer_text(buffer, scene), scene.line_of(buffer.freed.value())),
              advice_on_freed(buffer.freed_by)};
    case hosts_name:
      return {Kind::host_pointer, phrase::through_hosts_name(buffer_text(buffer, scene)),
              phrase::name_is_a_stand_in()};
    case device_memory:
      return {Kind::device_pointer, phrase::on_the_gpu(location_text(*event.location, scene)),
              buffer.origin == Origin::lab ? phrase::buffers_are_on_gpu()
                                           : phrase::host_needs_a_copy()};
    case other_device:
      return {Kind::wrong_device, buffer_text(buffer, scene), phrase::memory_has_an_owner()};
    default:
      return {Kind::out_of_bounds, outside_location(event, scene), advice_on_overrun(event, scene)};
  }
}

// Poison is a NaN, or as a double in shared memory over 1e306. So a floating-point output that it
// has reached shows it.
bool cannot_have_spoiled_output(const Scene& scene) {
  if (!scene.evidence.output || !is_floating(scene.output().element)) return false;
  return std::ranges::all_of(scene.output().got,
                             [](double value) { return std::abs(value) < 1e300; });
}

Text advice_on_unwritten(const evidence::Buffer& buffer) {
  if (buffer.space == Space::local) return phrase::local_starts_undefined();
  if (buffer.space == Space::shared) return phrase::shared_starts_undefined();
  return buffer.origin == Origin::lab ? phrase::output_starts_undefined()
                                      : phrase::memory_starts_undefined();
}

}  // namespace

Diagnosis diagnose(const StrayAccess& event, const Scene& scene) {
  const auto [kind, what, advice] = read_stray(event, scene);
  Diagnosis diagnosis{.kind = kind,
                      .place = scene.line_of(event.access.frames),
                      .seen = {access_text(event.access, what, scene)},
                      .advice = {advice}};
  if (kind == Kind::wrong_device)
    diagnosis.seen.push_back(phrase::on_other_gpu(event.location->buffer.device, event.device));
  return diagnosis;
}

// Working code runs through a whole matrix by the index of its first row.
Diagnosis diagnose(const evidence::IndexOutsideArray& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {
      .kind = Kind::out_of_bounds,
      .weight = Weight::suspect,
      .place = place,
      .seen = {phrase::index_outside_array(place, std::to_string(event.index), event.array_type)},
      .advice = {phrase::compare_index_and_size()}};
}

Diagnosis diagnose(const evidence::Misaligned& event, const Scene& scene) {
  const Place place = scene.line_of(event.access.frames);
  return {.kind = Kind::misaligned,
          .place = place,
          .seen = {phrase::misaligned(place, thread_text(event.access.thread.value()),
                                      event.alignment, event.excess)},
          .advice = {phrase::cast_to_vector()}};
}

Diagnosis diagnose(const evidence::Overrun& event, const Scene& scene) {
  const Phrase& written =
      event.past_end ? phrase::guard_written_after : phrase::guard_written_before;
  return at_last_launch(
      {.kind = Kind::out_of_bounds,
       .seen = {written(phrase::bytes(event.changed_bytes), phrase::bytes(event.allocation_bytes))},
       .advice = {phrase::compare_index_and_size()}},
      scene);
}

Diagnosis diagnose(const evidence::UnwrittenRead& event, const Scene& scene) {
  const auto& [buffer, offset] = event.location;
  const Phrase& never =
      buffer.space == Space::local ? phrase::never_written_by_thread : phrase::never_written;
  const bool is_harmless = !scene.evidence.went_wrong() || cannot_have_spoiled_output(scene);
  Diagnosis diagnosis{
      .kind = Kind::uninitialized_read,
      .weight = is_harmless ? Weight::warning : Weight::suspect,
      .place = scene.line_of(event.access.frames),
      .seen = {access_text(event.access, never(location_text(event.location, scene)), scene)},
      .advice = {advice_on_unwritten(buffer)}};
  if (is_harmless) return diagnosis;
  if (event.after_barrier) diagnosis.advice = {phrase::shared_is_missing()};
  if (buffer.pitch > 0 && static_cast<std::size_t>(offset) % buffer.pitch >= buffer.row_bytes) {
    diagnosis.kind = Kind::pitch_ignored;
    diagnosis.weight = Weight::cause;
    diagnosis.seen.push_back(
        phrase::in_padding(phrase::bytes(buffer.row_bytes), phrase::bytes(buffer.pitch)));
    diagnosis.advice = {phrase::steps_by_width()};
  }
  return diagnosis;
}

// Right code copies padding too. But not where its threads also do each other's work.
Diagnosis diagnose(const evidence::UnwrittenCopy& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  const Text seen = phrase::copies_unwritten(place, location_text(event.first, scene),
                                             event.unwritten, event.probes);
  for (const auto& store : scene.events<evidence::RepeatedStore>()) {
    if (store.location.buffer.made != event.first.buffer.made || 2 * event.unwritten < event.probes)
      continue;
    Diagnosis diagnosis = same_elements(store, seen, scene);
    diagnosis.weight = Weight::fault;
    return diagnosis;
  }
  return {.kind = Kind::unwritten,
          .weight = Weight::suspect,
          .place = place,
          .seen = {seen},
          .advice = {phrase::memory_starts_undefined()}};
}

Diagnosis diagnose(const evidence::ReadPastCopy& event, const Scene& scene) {
  const Place place = scene.line_of(event.copy);
  return {.kind = Kind::elements_for_bytes,
          .weight = Weight::suspect,
          .place = place,
          .seen = {phrase::copies_a_part(place, phrase::bytes(event.bytes),
                                         buffer_text(event.source, scene)),
                   phrase::reads_past_copy(scene.line_of(event.read))},
          .advice = {phrase::elements_for_bytes()}};
}

Diagnosis diagnose(const evidence::TooMuchShared& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::too_much_shared,
          .place = place,
          .seen = {phrase::too_much_shared(place, phrase::bytes(event.bytes), event.limit)},
          .advice = {phrase::use_smaller_tiles()}};
}

Diagnosis diagnose(const evidence::Leak& event, const Scene& scene) {
  const Place place = scene.line_of(event.buffer.made);
  return {.kind = Kind::leak,
          .weight = Weight::note,
          .place = place,
          .seen = {phrase::leak(place)},
          .advice = {scene.backend == Backend::cuda
                         ? phrase::free_when_done(
                               event.buffer.space == Space::pinned ? "cudaFreeHost" : "cudaFree")
                         : phrase::remove_when_done()}};
}

Diagnosis diagnose(const evidence::Uncoalesced& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::uncoalesced,
          .weight = Weight::note,
          .place = place,
          .seen = {phrase::uncoalesced(place, event.bytes_moved, event.bytes_used)},
          .advice = {phrase::use_neighbouring_addresses()}};
}

Diagnosis diagnose(const evidence::BankConflict& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::bank_conflict,
          .weight = Weight::note,
          .place = place,
          .seen = {phrase::bank_conflict(place, event.ways)},
          .advice = {phrase::use_neighbouring_words()}};
}

Diagnosis diagnose(const Trespass& trespass, const Scene& scene) {
  const Problem& problem = scene.problem();
  const std::string& name = problem.buffers()[trespass.buffer].name;
  if (!trespass.outside) {
    return {.kind = Kind::input_changed,
            .seen = {phrase::input_changed(
                problem.element_name(trespass.buffer, trespass.changed_input.value()))},
            .advice = {phrase::only_read_it(name)}};
  }
  const auto [nearest, farthest] = *trespass.outside;
  const Text where = outside_text(name, nearest, problem.elements(trespass.buffer));
  return at_last_launch(
      {.kind = Kind::out_of_bounds,
       .seen = {nearest == farthest ? phrase::it_wrote(where)
                                    : phrase::it_wrote_on(where, std::to_string(farthest))},
       .advice = {phrase::compare_index_and_size()}},
      scene);
}

}  // namespace gpulab
