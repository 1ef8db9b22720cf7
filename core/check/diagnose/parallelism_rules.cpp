#include "check/diagnose/parallelism_rules.hpp"

#include "base/units.hpp"

namespace gpulab {
namespace {

// Above this share in one chain of steps, no number of threads makes it an eighth faster.
constexpr double most_in_sequence = 0.9;
// In less work than this, starting the threads is most of it.
constexpr std::int64_t least_steps = 2000;

double share_in_sequence(const evidence::WorkAndSpan& steps) {
  return steps.work < least_steps
             ? 0
             : static_cast<double>(steps.span) / static_cast<double>(steps.work);
}

std::optional<Diagnosis> diagnose_locking(const evidence::Parallelism& seen,
                                          const std::function<Place(const Frames&)>& line_of) {
  if (seen.share_under_lock <= most_in_sequence || seen.host.work < least_steps)
    return std::nullopt;
  const Place place = line_of(seen.busiest_lock);
  return Diagnosis{.kind = Kind::not_parallel,
                   .place = place,
                   .seen = {phrase::all_under_lock(format_percent(seen.share_under_lock), place)},
                   .advice = {phrase::lock_only_what_is_shared()}};
}

}  // namespace

std::optional<Diagnosis> diagnose_parallelism(const evidence::Parallelism& seen, Backend backend,
                                              int threads,
                                              const std::function<Place(const Frames&)>& line_of,
                                              const Place& ignored_directive) {
  const evidence::WorkAndSpan& steps = backend == Backend::openacc ? seen.device : seen.host;
  const double share = share_in_sequence(steps);
  if (seen.was_switched_off) return std::nullopt;
  if (share <= most_in_sequence)
    return backend == Backend::openmp ? diagnose_locking(seen, line_of) : std::nullopt;
  const Place region = line_of(steps.largest_region);
  // At a larger size it would have more.
  if (2 * seen.lone_iteration > steps.work && backend == Backend::openmp)
    return Diagnosis{.kind = Kind::not_parallel,
                     .weight = Weight::warning,
                     .place = region,
                     .seen = {phrase::one_iteration_has_all(region)},
                     .advice = {phrase::make_smaller_pieces()}};
  Diagnosis diagnosis{.kind = Kind::not_parallel, .place = region};
  if (backend == Backend::openacc) {
    diagnosis.seen = {phrase::region_is_sequential(region)};
    diagnosis.advice = {phrase::parallel_needs_loop()};
  } else if (steps.largest_region.empty()) {
    diagnosis.seen = {phrase::no_parallel_region()};
    diagnosis.advice = {phrase::for_needs_parallel()};
  } else if (steps.its_threads == 1) {
    diagnosis.seen = {phrase::team_of_one(region)};
    diagnosis.advice = {phrase::look_at_team_size()};
  } else {
    diagnosis.seen = {phrase::one_thread_does_most(format_percent(share), threads)};
    diagnosis.advice = {phrase::look_at_what_is_shared()};
  }
  if (!ignored_directive) return diagnosis;
  diagnosis.place = ignored_directive;
  diagnosis.advice = {phrase::directive_is_ignored(ignored_directive)};
  return diagnosis;
}

}  // namespace gpulab
