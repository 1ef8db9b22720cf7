// Threads, iterations and queues of OpenMP and OpenACC that are not put in order.
#include "check/diagnose/directive_descriptions.hpp"

namespace gpulab {
namespace {

using evidence::DataRace;
using Between = DataRace::Between;

Diagnosis diagnose_queue_race(const DataRace& race, const Scene& scene) {
  const evidence::Agent &earlier = race.earlier.agent, &later = race.later.agent;
  const Text what = datum_text(race.datum, scene), running = agent_text(earlier, scene);
  const Place place = scene.line_of(race.later.frames);
  if (!later.is_on_device() && race.frees)
    return {.kind = Kind::not_waited,
            .place = place,
            .seen = {phrase::host_frees_in_use(place, what, running)},
            .advice = {phrase::async_returns_at_once()}};
  if (!later.is_on_device()) {
    const Phrase& meanwhile = race.earlier.writes ? phrase::while_writing : phrase::while_reading;
    return {
        .kind = Kind::not_waited,
        .place = place,
        .seen = {act_text(race.later, agent_text(later, scene), meanwhile(what, running), scene)},
        .advice = {phrase::async_returns_at_once()}};
  }
  Diagnosis diagnosis{
      .kind = Kind::unordered,
      .place = place,
      .seen = {phrase::nothing_orders_operations(
                   race.frees ? phrase::removal_at(place) : agent_text(later, scene), running),
               act_text(race.earlier, phrase::the_first(), what, scene),
               act_text(race.later, phrase::the_second(), phrase::it(), scene)},
      .advice = {later.queue ? phrase::queues_are_independent()
                             : phrase::plain_directive_does_not_wait()}};
  if (race.frees) diagnosis.seen.back() = phrase::second_removes_it(place);
  return diagnosis;
}

// The loop whose iterations the two are, if there is one.
Place loop_of(const DataRace& race, const Scene& scene) {
  if (race.between == Between::gangs) return std::nullopt;
  if (race.between != Between::agents) return scene.line_of(race.construct);
  const Place loop = scene.line_of(race.later.agent.loop);
  return loop == scene.line_of(race.earlier.agent.loop) ? loop : std::nullopt;
}

Texts accesses_of(const DataRace& race, const Scene& scene) {
  Text first = agent_text(race.earlier.agent, scene), second = agent_text(race.later.agent, scene);
  if (race.between == Between::gangs) {
    first = phrase::one_gang_of_two();
    second = phrase::another_gang();
  } else if (race.between != Between::agents) {
    first = phrase::one_iteration();
    second = phrase::later_iteration();
  } else if (race.later.agent.sort == evidence::Agent::Sort::task &&
             in_words(first) == in_words(second)) {
    second = phrase::another_task_from(scene.line_of(race.later.agent.directive));
  }
  return {act_text(race.earlier, first, phrase::it(), scene),
          act_text(race.later, second, phrase::it(), scene)};
}

// As in `sum += x`.
bool both_update(const DataRace& race, const Scene& scene) {
  const auto* store = evidence::first_of_type<evidence::LostUpdate>(scene.evidence.events);
  if (!store) store = evidence::first_of_type<evidence::LostUpdate>(scene.evidence.earlier_events);
  const Place place = scene.line_of(race.later.frames);
  return store && !race.later.writes && scene.line_of(store->frames) == place &&
         scene.line_of(race.earlier.frames) == place;
}

// If only one of the two is in it, that barrier would have come between.
Place loop_with_nowait(const DataRace& race, const Scene& scene) {
  for (const evidence::Act* act : {&race.later, &race.earlier}) {
    if (act->agent.loop_has_nowait) return scene.line_of(act->agent.loop);
  }
  return std::nullopt;
}

Text advice_outside_loops(const DataRace& race, const Scene& scene) {
  using enum evidence::Agent::Sort;
  const auto either_is = [&](evidence::Agent::Sort sort) {
    return race.earlier.agent.sort == sort || race.later.agent.sort == sort;
  };
  for (const evidence::Act* act : {&race.earlier, &race.later}) {
    if (!act->is_atomic) continue;
    const Place place =
        scene.line_of(act->frames);  // GCC puts a reduction's last step on its directive's line
    return place == scene.line_of(act->agent.loop) ? phrase::reduction_ends_unordered(place)
                                                   : phrase::plain_beside_atomic();
  }
  const bool on_one_line = scene.line_of(race.earlier.frames) == scene.line_of(race.later.frames);
  if (race.between == Between::gangs && race.datum.is_whole)
    return phrase::gangs_share_mapped_scalar(race.datum.name);
  if (race.between == Between::gangs)
    return on_one_line ? phrase::gangs_meet_at_one_element() : phrase::gangs_never_wait();
  const bool task_only_reads = std::ranges::any_of(
      std::array{&race.earlier, &race.later},
      [](const evidence::Act* act) { return act->agent.sort == task && !act->writes; });
  const bool maker_writes = race.earlier.agent.sort != task || race.later.agent.sort != task;
  if (race.datum.is_whole && task_only_reads && maker_writes)
    return phrase::task_sees_later_value(race.datum.name);
  if (either_is(task)) return phrase::nothing_orders_tasks();
  if (either_is(team)) return phrase::teams_never_wait();
  if (const Place loop = loop_with_nowait(race, scene)) return phrase::nowait_drops_barrier(loop);
  return phrase::nothing_orders_threads();
}

void explain(const DataRace& race, const Place& loop, const Scene& scene, Diagnosis& diagnosis) {
  const evidence::Datum& datum = race.datum;
  const bool is_update = both_update(race, scene);
  const bool are_of_one_team = race.earlier.agent.sort == race.later.agent.sort &&
                               race.between != Between::gangs &&
                               race.later.agent.sort != evidence::Agent::Sort::task;
  // The later one has stored without having read.
  const bool both_overwrite =
      race.earlier.writes && race.later.writes && !race.earlier.is_atomic && !race.later.is_atomic;
  const bool run_same_code =
      loop || scene.line_of(race.earlier.frames) == scene.line_of(race.later.frames);
  if (datum.is_whole && is_update && (loop || are_of_one_team)) {
    diagnosis.kind = Kind::missing_reduction;
    diagnosis.advice = {phrase::needs_reduction(datum.name)};
  } else if (datum.is_whole && both_overwrite && run_same_code && are_of_one_team) {
    diagnosis.kind = Kind::shared_variable;
    diagnosis.advice = {
        (race.is_read_by_each ? phrase::needs_private : phrase::variable_is_shared)(datum.name)};
  } else if (!loop || race.earlier.is_atomic || race.later.is_atomic) {
    diagnosis.advice = {advice_outside_loops(race, scene)};
  } else if (is_update) {
    diagnosis.advice = {phrase::iterations_update_one_element()};
  } else if (both_overwrite) {
    const bool is_scratch =
        !datum.name.empty() &&
        (scene.is_program() || !find_named(scene.problem().buffers(), datum.name));
    diagnosis.advice = {phrase::iterations_store_one_element()};
    if (is_scratch)
      diagnosis.advice.push_back((datum.allocated.empty() ? phrase::scratch_is_shared
                                                          : phrase::buffer_is_shared)(datum.name));
  } else {
    diagnosis.kind = Kind::loop_dependence;
    diagnosis.seen[0] = phrase::value_is_carried(loop, datum_text(datum, scene));
    diagnosis.advice = {phrase::iterations_must_be_independent()};
    if (datum.is_whole) diagnosis.advice.push_back(phrase::may_be_a_temporary(datum.name));
  }
  if (loop && !datum.is_whole && race.collapsed_loops > 1)
    diagnosis.advice.push_back(phrase::collapse_shares_inner_loops(race.collapsed_loops));
}

// A thread may upload more than it needs, while another fills in the rest.
bool may_be_harmless(const DataRace& race) {
  const auto is_upload = [](const evidence::Act& act) { return act.is_copy && !act.writes; };
  return race.stores_same_value ||
         (!race.earlier.agent.queue && (is_upload(race.earlier) || is_upload(race.later)));
}

Diagnosis diagnose_race(const DataRace& race, const Scene& scene) {
  if (race.between == Between::agents && race.earlier.agent.queue)
    return diagnose_queue_race(race, scene);
  const Place loop = loop_of(race, scene);
  const Text what = datum_text(race.datum, scene);
  Diagnosis diagnosis{.kind = Kind::data_race,
                      .place = scene.line_of(race.later.frames),
                      .seen = {loop ? phrase::race_in_loop(what, loop) : phrase::race_on(what)}};
  if (race.between == Between::gangs)
    diagnosis.seen = {phrase::race_of_gangs(what, scene.line_of(race.construct))};
  append(diagnosis.seen, accesses_of(race, scene));
  if (!may_be_harmless(race)) {
    explain(race, loop, scene, diagnosis);
    return diagnosis;
  }
  diagnosis.weight = Weight::suspect;
  diagnosis.advice = {race.stores_same_value ? phrase::stores_are_alike()
                                             : phrase::copy_reads_too_much()};
  return diagnosis;
}

Text cause_of(evidence::RedundantWork::Sort sort) {
  using enum evidence::RedundantWork::Sort;
  switch (sort) {
    case gangs: return phrase::parallel_needs_loop();
    case tasks_of_each_thread: return phrase::tasks_need_single();
    case team_of_each_thread: return phrase::inner_region_repeats();
    default: return phrase::parallel_needs_for();
  }
}

Diagnosis diagnose_redundant_work(const evidence::RedundantWork& event, const Scene& scene) {
  const Place place = scene.line_of(event.directive);
  const bool by_gangs = event.sort == evidence::RedundantWork::Sort::gangs;
  return {.kind = Kind::not_parallel,
          .place = place,
          .seen = {(by_gangs ? phrase::every_gang_does_all : phrase::every_thread_does_all)(
              place, event.output)},
          .advice = {cause_of(event.sort)}};
}

}  // namespace

// One race spoils what follows it, so only the first is told.
Diagnoses diagnose_data_races(const evidence::Events& events, const Scene& scene) {
  if (const auto* redundant = evidence::first_of_type<evidence::RedundantWork>(events))
    return {diagnose_redundant_work(*redundant, scene)};
  const auto races = evidence::all_of_type<DataRace>(events);
  if (races.empty()) return {};
  // Where two GPUs' results land on one element, that says more than the race does.
  if (auto overlap = diagnose_overlapping_slices(scene); overlap && races[0].later.is_copy) {
    overlap->weight = Weight::fault;
    return {*overlap};
  }
  const auto harmful = std::ranges::find_if_not(races, may_be_harmless);
  return {diagnose_race(harmful != races.end() ? *harmful : races[0], scene)};
}

Diagnosis diagnose(const evidence::CopyStillQueued& event, const Scene& scene) {
  return {.kind = Kind::not_waited,
          .place = scene.line_of(event.copy.directive),
          .seen = {phrase::returns_too_soon(agent_text(event.copy, scene), event.name)},
          .advice = {phrase::async_returns_at_once()}};
}

Diagnosis diagnose(const evidence::Deadlock& event, const Scene& scene) {
  using enum evidence::Deadlock::Sort;
  const Place place = scene.line_of(event.frames);
  Diagnosis diagnosis{
      .kind = Kind::deadlock, .place = place, .seen = {phrase::waits_for_ever(place)}};
  if (event.sort == other) return diagnosis;
  diagnosis.seen = {
      (event.sort == barrier ? phrase::waits_at_barrier : phrase::waits_for_lock)(place)};
  diagnosis.advice = {event.sort == barrier ? phrase::all_must_reach_omp_barrier()
                                            : phrase::look_at_locks()};
  return diagnosis;
}

// Right code may ask there too, so it is only said beside what has gone wrong with several threads.
void mention_team_size(const Scene& scene, Diagnoses& diagnoses) {
  const auto* asked =
      evidence::first_of_type<evidence::TeamSizeAskedOutside>(scene.evidence.events);
  if (!asked || scene.team.threads < 2) return;
  for (Diagnosis& diagnosis : diagnoses) {
    if (diagnosis.kind == Kind::out_of_bounds || diagnosis.kind == Kind::data_race ||
        diagnosis.is_about_output)
      diagnosis.seen.push_back(phrase::team_size_outside(scene.line_of(asked->frames)));
  }
}

}  // namespace gpulab
