#include "results/ladder.hpp"

#include <set>

#include "base/translation.hpp"

namespace gpulab {
namespace {

std::string place_of(const Results& results, const Measurement& m, const std::string& variant) {
  return variant + ' ' + contest_of(results, m);
}

// Of this measurement, if it were of another variant.
std::string key_as(const Measurement& m, const std::string& variant) {
  Measurement other;
  other.variant = fmt::format("{} {}", m.machine, variant);
  other.params = m.settings();
  return other.key();
}

// How many times more than its threads can explain, by the low end of its interval.
double beyond_threads(const Measurement& m, const Speedups& speedups) {
  const Measurement* base = speedups.baseline_for(m);
  const auto speedup = speedups.of(m, Metric::total);
  if (!speedup || m.on_gpu() || base->on_gpu() || m.threads <= 1 || base->threads > 1) return 0;
  constexpr double doubt_without_interval = 1.2;
  const double least =
      speedup->interval ? speedup->interval->low : speedup->value / doubt_without_interval;
  return least / *m.threads;
}

}  // namespace

Gains::Gains(const Results& results) : results_(&results) {
  for (const Measurement& m : results.measurements) {
    by_key_[key_as(m, m.variant)] = &m;
    for (const Metric metric : {Metric::total, Metric::kernel}) {
      const auto time = time_of(m, metric);
      if (!time) continue;
      auto& fastest = metric == Metric::total ? fastest_total_ : fastest_kernel_;
      const Measurement*& best = fastest[place_of(results, m, m.variant)];
      if (!best || time->value < time_of(*best, metric)->value) best = &m;
    }
  }
}

std::optional<Gain> Gains::of(const Measurement& m) const {
  const VariantRecord* variant = find_named(results_->variants, m.variant);
  const VariantRecord* below = variant ? find_named(results_->variants, variant->below) : nullptr;
  if (!below) return std::nullopt;
  const bool is_below_on_gpu = below->backend == "cuda" || below->backend == "openacc";
  Gain gain{.metric =
                variant->buffers == "device" && is_below_on_gpu ? Metric::kernel : Metric::total};
  const auto& fastest = gain.metric == Metric::total ? fastest_total_ : fastest_kernel_;
  if (const auto alike = by_key_.find(key_as(m, below->name)); alike != by_key_.end()) {
    gain.below = alike->second;
  } else if (const auto best = fastest.find(place_of(*results_, m, below->name));
             best != fastest.end()) {
    gain.below = best->second;
  }
  const auto own = time_of(m, gain.metric),
             other = gain.below ? time_of(*gain.below, gain.metric) : std::nullopt;
  if (!own || !other) return std::nullopt;
  gain.times = other->value / own->value;
  return gain;
}

Strings thread_cautions(const Speedups& speedups, const std::vector<const Measurement*>& shown,
                        const Words& words) {
  Strings variants;
  for (const Measurement* m : shown) {
    if (beyond_threads(*m, speedups) > 1) add_once(variants, m->variant);
  }
  if (variants.empty()) return {};
  return {
      words("The speedup of {variants} over {baseline} is more than the number of threads. So "
            "something else changed too, such as the order of the loops, the instructions or "
            "how much fits in the caches.",
            {{"variants", join(variants)}, {"baseline", speedups.baseline()}})};
}

Strings setting_cautions(const Results& results, const Speedups& speedups,
                         const std::vector<const Measurement*>& shown, const Words& words) {
  const std::set<const Measurement*> is_shown(shown.begin(), shown.end());
  std::map<std::string, Strings> held_back;
  // The baseline counts even where it is not shown.
  for (const Measurement& m : results.measurements) {
    if (!m.held_back.empty() && (m.variant == speedups.baseline() || is_shown.contains(&m)))
      add_once(held_back[m.held_back], m.variant);
  }
  Strings sentences;
  for (const auto& [setting, variants] : held_back) {
    sentences.push_back(
        words("A setting held back {variants}, which flatters the others: {setting}. Unset it and "
              "run again.",
              {{"variants", join(variants)}, {"setting", translated(setting)}}));
  }
  return sentences;
}

}  // namespace gpulab
