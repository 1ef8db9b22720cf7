#include <map>

#include "base/error.hpp"
#include "base/units.hpp"
#include "results/analysis.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

// Runs on different days, or on two machines of one model, differ by about this much.
constexpr double least_change = 0.03;

std::string change_verdict(const Estimate& before, const Estimate& after) {
  if (!before.interval || !after.interval) return "no clear change (too few samples)";
  if (after.interval->high < before.interval->low &&
      after.value < before.value * (1 - least_change))
    return "faster";
  if (after.interval->low > before.interval->high &&
      after.value > before.value * (1 + least_change))
    return "slower";
  return "no clear change";
}

Cell time_or_status(const Measurement& m, Metric metric) {
  if (const auto time = time_of(m, metric)) return {format_seconds(time->value), time->value};
  return {m.status == Status::ok && !m.disturbed ? "no time" : m.standing()};
}

}  // namespace

Table comparison_table(const Results& before, const Results& after) {
  if (before.lab != after.lab)
    throw Error("these results are of different labs: {} and {}", before.lab, after.lab);
  std::map<std::string, const Measurement*> earlier;
  for (const auto& m : before.measurements) earlier[m.key()] = &m;
  Table table{.title = after.title,
              .columns = {"variant", "settings", "time", "old", "new", "change", "verdict"}};
  std::size_t shared = 0;
  for (const auto& m : after.measurements) {
    const auto found = earlier.find(m.key());
    if (found == earlier.end()) continue;
    ++shared;
    const Measurement& old = *found->second;
    if (old.status == Status::skipped && m.status == Status::skipped) continue;
    for (const Metric metric : {Metric::total, Metric::kernel}) {
      const auto was = time_of(old, metric), is = time_of(m, metric);
      if (metric == Metric::kernel && !(was && is)) continue;
      const double change = was && is ? is->value / was->value - 1 : 0;
      table.rows.push_back(
          {{m.variant},
           {format_params(m.settings())},
           {name_of(metric)},
           time_or_status(old, metric),
           time_or_status(m, metric),
           was && is ? Cell{fmt::format("{:+.1f}%", 100 * change), change} : Cell{},
           {was && is ? change_verdict(*was, *is) : "not comparable"}});
    }
  }
  if (shared == 0)
    throw Error(
        "these results have no measurement in common: the variants, parameters, threads or GPUs "
        "differ");
  table.notes.push_back(fmt::format(
      "Faster and slower mean that the 95% intervals are apart and the medians differ by over {}.",
      format_percent(least_change)));
  if (before.machines[0].hardware() != after.machines[0].hardware()) {
    table.notes.push_back(fmt::format("The hardware differs. Old: {}. New: {}.",
                                      before.machines[0].hardware(), after.machines[0].hardware()));
  }
  for (const auto& [name, results] : {std::pair{"old", &before}, {"new", &after}}) {
    if (results->machines[0].busy > 0)
      table.notes.push_back(fmt::format("In the {} run, other programs took {} of the CPU.", name,
                                        format_percent(results->machines[0].busy)));
    for (const auto& m : results->measurements) {
      if (!m.held_back.empty())
        add_once(table.notes,
                 fmt::format("In the {} run, {} was held back: {}.", name, m.variant, m.held_back));
    }
  }
  for (const auto& [name, count] :
       {std::pair{"old", before.measurements.size()}, {"new", after.measurements.size()}}) {
    if (count > shared)
      table.notes.push_back(
          fmt::format("Only in the {} file: {}.", name,
                      plural(static_cast<std::int64_t>(count - shared), "measurement")));
  }
  return table;
}

}  // namespace gpulab
