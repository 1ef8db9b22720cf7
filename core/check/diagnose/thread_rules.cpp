// Threads, warps and streams that are not put in order.
#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

// As in `sum += x`, which no barrier can mend.
bool is_lost_update(const evidence::Race& race, const Scene& scene) {
  auto stores = scene.events<evidence::LostUpdate>();
  append(stores, evidence::all_of_type<evidence::LostUpdate>(scene.evidence.earlier_events));
  return std::ranges::any_of(stores, [&](const auto& store) {
    return scene.line_of(store.frames) == scene.line_of(race.later.frames);
  });
}

// Right programs look at a counter before they take from it. A task is held to the letter.
bool is_a_programs_peek(const evidence::Race& race, const Scene& scene) {
  return scene.is_program() && is_atomic(race.earlier.kind) && is_read(race.later.kind) &&
         !scene.events<evidence::PeekBeforeAtomic>().empty();
}

bool is_a_programs_flag(const evidence::Race& race, const Scene& scene) {
  return scene.is_program() && race.is_on_one_flag;
}

Text advice_on_race(const evidence::Race& race, const Scene& scene) {
  const bool on_one_line = scene.line_of(race.earlier.frames) == scene.line_of(race.later.frames);
  using evidence::AccessKind;
  const evidence::ThreadId &earlier = race.earlier.thread.value(),
                           &later = race.later.thread.value();
  const bool has_atomic = is_atomic(race.earlier.kind) || is_atomic(race.later.kind);
  const bool both_update = on_one_line && !has_atomic && is_lost_update(race, scene);
  const bool is_repeated_store = on_one_line && !both_update && is_plain_write(race.earlier.kind) &&
                                 is_plain_write(race.later.kind);
  if (is_a_programs_flag(race, scene)) return phrase::flag_may_be_seen_late();
  if (race.may_be_meant || is_a_programs_peek(race, scene))
    return has_atomic ? phrase::peek_may_be_stale() : phrase::flag_needs_a_fence();
  if (earlier.block_number != later.block_number) {
    if (is_repeated_store) return phrase::same_index_in_blocks();
    return has_atomic ? phrase::plain_beside_atomic() : phrase::nothing_orders_blocks();
  }
  if (is_repeated_store) return phrase::same_index_in_threads();
  if (both_update) return phrase::both_update();
  if (race.across_shuffle) return phrase::shuffle_orders_nothing();
  if (race.across_fence) return phrase::fence_makes_nobody_wait();
  // Volatile is the mark of code that counts on a warp's running in step.
  const bool is_volatile = race.earlier.kind == AccessKind::volatile_read ||
                           race.later.kind == AccessKind::volatile_read;
  const bool same_warp = earlier.thread_number / 32 == later.thread_number / 32;
  return is_volatile && same_warp ? phrase::warps_are_not_in_step() : phrase::no_barrier_between();
}

std::string mask_text(unsigned mask) { return fmt::format("{:#x}", mask); }

}  // namespace

Diagnosis diagnose(const evidence::Race& event, const Scene& scene) {
  const bool shared = event.location.buffer.space == evidence::Space::shared;
  const Place place = scene.line_of(event.later.frames);
  const bool may_be_harmless =
      event.may_be_meant || is_a_programs_peek(event, scene) || is_a_programs_flag(event, scene);
  return {.kind = shared ? Kind::shared_race : Kind::global_race,
          .weight = may_be_harmless ? Weight::suspect : Weight::fault,
          .place = place,
          .seen = {(shared ? phrase::shared_race
                           : phrase::global_race)(location_text(event.location, scene)),
                   access_text(event.earlier, phrase::it(), scene),
                   access_text(event.later, phrase::it(), scene)},
          .advice = {advice_on_race(event, scene)}};
}

// GPUs excuse a thread that has returned, and much right code counts on it.
Diagnosis diagnose(const evidence::DivergentBarrier& event, const Scene& scene) {
  using enum evidence::DivergentBarrier::Fate;
  const Place place = scene.line_of(event.frames);
  const Text who = thread_text(event.absent);
  Diagnosis diagnosis{
      .kind = Kind::divergent_barrier,
      .place = place,
      .seen = {phrase::some_reach_barrier(event.arrived, event.absent.block.count(), place)},
      .advice = {phrase::all_must_reach_barrier()}};
  if (event.fate == at_other_barrier) {
    const Place other = scene.line_of(event.other_barrier);
    diagnosis.seen.push_back(other == place ? phrase::absent_on_same_line(who)
                                            : phrase::absent_elsewhere(who, other));
    if (event.whole_warps) {
      diagnosis.weight = Weight::suspect;
      diagnosis.seen.push_back(phrase::undefined_but_works());
    }
  } else {
    diagnosis.seen.push_back(event.fate == returned ? phrase::absent_returned(who)
                                                    : phrase::absent_ended(who));
    if (event.fate == returned) diagnosis.weight = Weight::suspect;
  }
  return diagnosis;
}

Diagnosis diagnose(const evidence::BarrierMisuse& event, const Scene& scene) {
  using enum evidence::BarrierMisuse::Sort;
  const Place place = scene.line_of(event.frames);
  if (event.sort == launch_is_plain)
    return {.kind = Kind::bad_launch,
            .place = place,
            .seen = {phrase::grid_sync_in_plain_launch(place)},
            .advice = {phrase::needs_cooperative_launch()}};
  if (event.sort == block_never_comes)
    return {.kind = Kind::divergent_barrier,
            .place = place,
            .seen = {phrase::block_never_comes(place, event.block)},
            .advice = {phrase::all_must_reach_grid_sync()}};
  return {.kind = Kind::deadlock,
          .place = place,
          .seen = {phrase::too_few_arrive(event.block, place)},
          .advice = {phrase::look_at_expected_count()}};
}

Diagnosis diagnose(const evidence::CopyUnderWay& event, const Scene& scene) {
  const Text what = phrase::while_writing(location_text(event.location, scene),
                                          phrase::copy_at(scene.line_of(event.copy)));
  return {.kind = Kind::not_waited,
          .place = scene.line_of(event.access.frames),
          .seen = {access_text(event.access, what, scene)},
          .advice = {phrase::copier_must_wait()}};
}

Diagnosis diagnose(const evidence::CollectiveFault& event, const Scene& scene) {
  using enum evidence::CollectiveFault::Sort;
  const Place place = scene.line_of(event.frames);
  const Text who = thread_text(event.thread);
  if (event.sort == own_lane_left_out)
    return {.kind = Kind::warp_mask,
            .place = place,
            .seen = {phrase::own_lane_left_out(place, who, mask_text(event.mask))},
            .advice = {phrase::mask_names_lanes()}};
  if (event.sort == lanes_never_come)
    return {.kind = Kind::divergent_barrier,
            .place = place,
            .seen = {phrase::lanes_never_come(place, who, mask_text(event.mask))},
            .advice = {phrase::move_out_of_condition()}};
  return {.kind = Kind::idle_lane,
          .weight = Weight::suspect,
          .place = place,
          .seen = {phrase::idle_source_lane(place, who, event.source_lane)},
          .advice = {phrase::keep_warp_running()}};
}

Diagnosis diagnose(const evidence::Unordered& event, const Scene& scene) {
  const Phrase& apart = event.later.device == event.earlier.device ? phrase::on_different_streams
                                                                   : phrase::on_different_gpus;
  const Phrase& if_later_writes = event.earlier_writes ? phrase::both_write : phrase::later_writes;
  Diagnosis diagnosis{
      .kind = Kind::unordered,
      .place = scene.line_of(event.later.frames),
      .seen = {apart(operation_text(event.later, scene), operation_text(event.earlier, scene)),
               (event.later_writes ? if_later_writes
                                   : phrase::later_reads)(location_text(event.location, scene))},
      .advice = {phrase::order_of_streams()}};
  if (event.earlier.sort == evidence::Operation::Sort::staged_copy) {
    diagnosis.advice = {phrase::staged_copy_outlasts()};
    // Only the copy's last piece is still under way, and NVIDIA's own samples count on that.
    if (scene.is_program()) diagnosis.weight = Weight::suspect;
  }
  if (event.earlier.is_in_graph && event.later.is_in_graph) {
    diagnosis.seen[0] = phrase::no_edge_between(operation_text(event.later, scene),
                                                operation_text(event.earlier, scene));
    diagnosis.advice = {phrase::nodes_need_edges()};
  }
  if (event.event_replaced)
    diagnosis.advice = {phrase::event_replaced(scene.line_of(*event.event_replaced))};
  return diagnosis;
}

Diagnosis diagnose(const evidence::NotWaited& event, const Scene& scene) {
  const Text running = operation_text(event.running, scene);
  Diagnosis diagnosis{
      .kind = Kind::not_waited,
      .place = scene.line_of(event.host ? event.host->frames : event.running.frames),
      .advice = {phrase::no_wait_covers_it()}};
  if (!event.host) {
    diagnosis.seen = {phrase::returns_too_soon(running, event.location.buffer.name)};
  } else if (!event.host->call.empty()) {
    diagnosis.seen = {phrase::frees_in_use(diagnosis.place, event.host->call, running)};
    diagnosis.advice = {phrase::free_does_not_wait()};
  } else {
    const Phrase& meanwhile = event.running_writes ? phrase::while_writing : phrase::while_reading;
    diagnosis.seen = {
        access_text(*event.host, meanwhile(location_text(event.location, scene), running), scene)};
  }
  return diagnosis;
}

}  // namespace gpulab
