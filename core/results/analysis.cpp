#include "results/analysis.hpp"

#include <set>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {

std::optional<Estimate> time_of(const Measurement& measurement, Metric metric) {
  const auto& figure = metric == Metric::total ? measurement.total : measurement.kernel;
  if (measurement.status != Status::ok || !measurement.suspect.empty() || !figure ||
      figure->median <= 0)
    return std::nullopt;
  if (metric == Metric::kernel && !measurement.on_gpu()) return std::nullopt;
  return Estimate{figure->median,
                  figure->interval && figure->interval->low > 0 ? figure->interval : std::nullopt};
}

std::optional<Estimate> compute_time(const Measurement& measurement) {
  return time_of(measurement, measurement.on_gpu() ? Metric::kernel : Metric::total);
}

Change change_between(const Estimate& before, const Estimate& after) {
  if (!before.interval || !after.interval) return Change::unclear;
  if (after.interval->high < before.interval->low &&
      after.value < before.value * (1 - least_change))
    return Change::faster;
  if (after.interval->low > before.interval->high &&
      after.value > before.value * (1 + least_change))
    return Change::slower;
  return Change::unclear;
}

std::string contest_of(const Results& results, const Measurement& measurement) {
  Measurement problem;
  problem.variant = std::to_string(measurement.machine);
  problem.params = results.problem_of(measurement);
  return problem.key();
}

Speedups::Speedups(const Results& results, const std::string& baseline)
    : results_(&results), baseline_(baseline.empty() ? results.baseline : baseline) {
  if (!baseline.empty() && !has(results.variant_names(), baseline)) {
    throw Error("the baseline \"{}\" is not in these results. They have: {}.", baseline,
                join(results.variant_names()));
  }
  for (const auto& measurement : results.measurements) {
    const auto time = time_of(measurement, Metric::total);
    if (measurement.variant != baseline_ || !time) continue;
    const auto [entry, first] =
        fastest_.try_emplace(contest_of(*results_, measurement), &measurement);
    if (time->value < entry->second->total->median) entry->second = &measurement;
    several_settings_ |= !first;
  }
}

const Measurement* Speedups::baseline_for(const Measurement& measurement) const {
  const auto found = fastest_.find(contest_of(*results_, measurement));
  return found == fastest_.end() ? nullptr : found->second;
}

std::optional<Estimate> Speedups::of(const Measurement& measurement, Metric metric) const {
  const Measurement* base = baseline_for(measurement);
  if (!base) return std::nullopt;
  const auto own = time_of(measurement, metric),
             other = metric == Metric::total ? time_of(*base, metric) : compute_time(*base);
  if (!own || !other) return std::nullopt;
  Estimate speedup{other->value / own->value, std::nullopt};
  if (base != &measurement && own->interval && other->interval) {
    speedup.interval = Interval{other->interval->low / own->interval->high,
                                other->interval->high / own->interval->low};
  }
  return speedup;
}

std::string Speedups::baseline_text() const {
  return several_settings_ ? tr("{variant} at its fastest setting", {{"variant", baseline_}})
                           : baseline_;
}

RateUnit rate_unit(const Results& results) {
  Work most;
  for (const auto& measurement : results.measurements) {
    if (measurement.work.bytes > most.bytes) most = measurement.work;
  }
  if (most.units > 0) return {&Work::units, fmt::format("G{}/s", results.unit)};
  return most.flops > most.bytes ? RateUnit{&Work::flops, "GFLOP/s"}
                                 : RateUnit{&Work::bytes, "GB/s"};
}

std::optional<Estimate> rate_of(const Measurement& measurement, const RateUnit& unit) {
  const auto time = compute_time(measurement);
  const double billions = measurement.work.*unit.amount / 1e9;
  if (!time || billions <= 0) return std::nullopt;
  Estimate rate{billions / time->value, std::nullopt};
  if (time->interval)
    rate.interval = Interval{billions / time->interval->high, billions / time->interval->low};
  return rate;
}

Roof roof_of(const Results& results, const Measurement& measurement) {
  const Machine& machine = results.machines.at(measurement.machine);
  const Peak& peak = measurement.on_gpu() ? machine.gpu_peak : machine.cpu_peak;
  if (peak.was_busy) return {};
  const double count = measurement.on_gpu() ? measurement.gpus.value_or(1) : 1;
  const VariantRecord* variant = find_named(results.variants, measurement.variant);
  const int tensor_products = variant && measurement.on_gpu() ? variant->tensor_products : 0;
  const double plain = results.element == OutputType::f64 ? peak.f64_flops : peak.f32_flops;
  return {.bytes_per_s = count * peak.bytes_per_s,
          .flops = count * (tensor_products > 0 ? peak.tensor_flops / tensor_products : plain),
          .tensor_products = tensor_products};
}

std::optional<double> share_of_peak(const Results& results, const Measurement& measurement) {
  const auto time = compute_time(measurement);
  const Roof roof = roof_of(results, measurement);
  if (!time || roof.bytes_per_s <= 0 || roof.flops <= 0 || measurement.work.bytes <= 0)
    return std::nullopt;
  return std::max(measurement.work.bytes / roof.bytes_per_s, measurement.work.flops / roof.flops) /
         time->value;
}

PeakStanding peak_standing(const Results& results, const Measurement& m) {
  const auto share = share_of_peak(results, m);
  if (!share) return PeakStanding::unknown;
  const Roof roof = roof_of(results, m);
  const double of_arithmetic = m.work.flops / roof.flops / compute_time(m)->value;
  if (of_arithmetic > 1.02) return PeakStanding::above;
  const bool fits = !m.on_gpu() && m.work.bytes < results.machines[m.machine].cache_bytes;
  if (fits && *share > 1) return PeakStanding::in_cache;
  return *share > 1.1 ? PeakStanding::above : PeakStanding::within;
}

std::optional<Breakdown> breakdown_of(const Measurement& m) {
  const auto total = time_of(m, Metric::total), kernel = time_of(m, Metric::kernel);
  if (!total || !kernel) return std::nullopt;
  const double in = m.h2d ? m.h2d->median : 0, out = m.d2h ? m.d2h->median : 0;
  // The trace is of other calls than the total, so noise can make it the longer one.
  const double busy =
      std::min(m.gpu_busy ? m.gpu_busy->median : kernel->value + in + out, total->value);
  const double computing = std::min(kernel->value, busy);
  // The share of the copies that no kernel hides.
  const double visible = in + out > 0 ? (busy - computing) / (in + out) : 0;
  return Breakdown{.copy_in = in * visible,
                   .kernel = computing,
                   .copy_out = out * visible,
                   .rest = std::max(0.0, total->value - computing - (in + out) * visible)};
}

Strings swept_settings(const Results& results) {
  Strings order, swept;
  std::map<std::string, Json> first_of_variant;
  for (const auto& measurement : results.measurements) {
    const Json settings = measurement.settings();
    const Json& first = first_of_variant.try_emplace(measurement.variant, settings).first->second;
    for (const auto& [name, value] : settings.items()) {
      add_once(order, name);
      if (first.value(name, Json()) != value) add_once(swept, name);
    }
  }
  std::erase_if(order, [&](const std::string& name) { return !has(swept, name); });
  std::ranges::stable_partition(order, [&](const std::string& name) {
    return !has(results.knobs, name) && name != "threads" && name != "gpus";
  });
  return order;
}

Json fixed_params(const Results& results) {
  Json fixed =
      results.measurements.empty() ? Json::object() : results.problem_of(results.measurements[0]);
  for (const auto& name : swept_settings(results)) fixed.erase(name);
  return fixed;
}

std::string time_text(const Figure& figure) {
  const auto spread = figure.spread();
  if (spread >= 1)
    return tr("{time}, up to {most}", {{"time", format_seconds(figure.median)},
                                       {"most", format_seconds(figure.interval->high)}});
  return fmt::format("{} ±{}", format_seconds(figure.median),
                     spread ? format_percent(std::max(*spread, 0.001)) : "?");
}

const Measurement* least_exact(const Results& results) {
  const Measurement* worst = nullptr;
  for (const Measurement& m : results.measurements) {
    if (m.error && m.error->absolute > 0 && (!worst || m.error->relative > worst->error->relative))
      worst = &m;
  }
  return worst;
}

std::string error_brief(const Results& results, const Deviation& error) {
  if (error.absolute == 0) return tr("exact");
  return results.element == OutputType::integer
             ? tr("{share} differ", {{"share", format_percent(error.differing)}})
             : format_number(error.ulps) + " ulp";
}

std::string format_error(double error) {
  return error >= 1000 && error < 1e15 ? format_count(std::llround(error)) : format_number(error);
}

std::string error_sentence(const Results& results, const Deviation& error) {
  if (error.absolute == 0) return tr("equals the reference exactly");
  if (results.element == OutputType::integer) {
    return tr(
        "{share} of the elements differ from the reference, by at most {absolute}; that is only "
        "rounding",
        {{"share", format_percent(error.differing)},
         {"absolute", format_count(std::llround(error.absolute))}});
  }
  return tr(
      "off by at most {absolute}, which is {relative} of the largest value or {ulps} units in its "
      "last place; that is only rounding",
      {{"absolute", format_error(error.absolute)},
       {"relative", fmt::format("{:.1e}", error.relative)},
       {"ulps", format_number(error.ulps)}});
}

std::string Absence::text() const {
  const GapValues values = {{"variants", join(variants)},
                            {"status", tr(status)},
                            {"places", places.size() > 3 ? places[0] : join(places, "; ")},
                            {"more", std::to_string(places.size() - 1)},
                            {"reason", translated(reason)}};
  if (places.empty()) return tr("{variants} {status}: {reason}", values);
  return tr(places.size() > 3 ? "{variants} {status} at {places} and {more} more: {reason}"
                              : "{variants} {status} at {places}: {reason}",
            values);
}

// First each variant's measurements are gathered by their reason. Then variants that have the same
// reason at the same places are merged.
std::vector<Absence> absences(const Results& results) {
  const Strings swept = swept_settings(results);
  std::map<std::string, std::size_t> measured;
  std::map<std::pair<std::string, std::string>, std::size_t> known;
  std::vector<Absence> each;
  for (const auto& m : results.measurements) {
    ++measured[m.variant];
    if (m.status == Status::ok && m.suspect.empty()) continue;
    const std::string& reason = m.status == Status::ok ? m.suspect : m.reason;
    const auto [entry, fresh] = known.try_emplace({m.variant, reason}, each.size());
    if (fresh) each.push_back({.status = m.standing(), .reason = reason, .variants = {m.variant}});
    const Json settings = m.settings();
    Json place = Json::object();
    for (const auto& name : swept) {
      if (settings.contains(name)) place[name] = settings[name];
    }
    each[entry->second].places.push_back(format_params(place));
  }
  std::vector<Absence> merged;
  std::map<std::pair<std::string, Strings>, std::size_t> by_cause;
  for (auto& absence : each) {
    if (absence.places.size() == measured[absence.variants[0]]) absence.places.clear();
    const auto [entry, fresh] =
        by_cause.try_emplace({absence.reason, absence.places}, merged.size());
    if (fresh) {
      merged.push_back(absence);
    } else {
      merged[entry->second].variants.push_back(absence.variants[0]);
    }
  }
  return merged;
}

std::string pinning_text(const std::vector<const Measurement*>& measurements, const Words& words) {
  Strings pinned, pageable;
  for (const auto* measurement : measurements) {
    if (measurement->on_gpu())
      add_once(measurement->pinned ? pinned : pageable, measurement->variant);
  }
  if (pinned.empty() && pageable.empty()) return "";
  if (pinned.empty() || pageable.empty())
    return words(pinned.empty() ? "Host memory was pageable." : "Host memory was pinned.");
  return words("Host memory was pageable for {variants}, and pinned for the other GPU variants.",
               {{"variants", join(pageable)}});
}

std::vector<Results> split_by_function(const Results& results) {
  const auto function_of = [](const Measurement& m) { return m.params.value("function", Json()); };
  std::vector<Json> functions;
  for (const Measurement& m : results.measurements) add_once(functions, function_of(m));
  std::vector<Results> parts(std::max<std::size_t>(functions.size(), 1), results);
  for (std::size_t p = 0; p < functions.size(); ++p) {
    std::erase_if(parts[p].measurements,
                  [&](const Measurement& m) { return function_of(m) != functions[p]; });
  }
  return parts;
}

}  // namespace gpulab
