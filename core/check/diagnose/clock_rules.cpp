// Times that code takes of itself. A false one spoils no result, so none of this is an error.
#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

// Both readings may be in one helper, such as seconds(). Then its calls tell them apart.
std::pair<Place, Place> lines_of_readings(const evidence::EarlyClock& event, const Scene& scene) {
  const std::string works_file = scene.line_of(event.running.frames).value_or(SourceLine()).file;
  const auto calls_to = [&](const Frames& frames) {
    return scene.lines ? scene.lines->find_all(frames) : std::vector<SourceLine>();
  };
  const std::vector<SourceLine> starts = calls_to(event.start), stops = calls_to(event.stop);
  for (std::size_t depth = 0; depth < std::min(starts.size(), stops.size()); ++depth) {
    if (starts[depth] != stops[depth] && stops[depth].file == works_file)
      return {starts[depth], stops[depth]};
  }
  return {scene.line_of(event.start), scene.line_of(event.stop)};
}

}  // namespace

Diagnosis diagnose(const evidence::TimeTaken& event, const Scene& scene) {
  // It has no place of its own, so that it is told once.
  return {.kind = Kind::emulated_time,
          .weight = Weight::note,
          .seen = {phrase::times_mean_nothing(scene.line_of(event.frames))}};
}

Diagnosis diagnose(const evidence::EarlyClock& event, const Scene& scene) {
  using enum evidence::EarlyClock::Sort;
  const auto [start, stop] = lines_of_readings(event, scene);
  const Place queued = scene.line_of(event.running.frames);
  Diagnosis diagnosis{.kind = Kind::early_clock, .weight = Weight::warning, .place = stop};
  if (event.sort == of_event) {
    diagnosis.seen = {phrase::event_read_early(stop, queued)};
    diagnosis.advice = {phrase::event_is_not_ready()};
  } else {
    const Text work = event.sort == of_queue ? phrase::queued_directive(queued)
                                             : operation_text(event.running, scene);
    diagnosis.seen = {phrase::clock_read_early(stop, work)};
    diagnosis.advice = {phrase::times_only_the_launch(start)};
  }
  return diagnosis;
}

}  // namespace gpulab
