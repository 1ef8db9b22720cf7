#include <map>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "results/analysis.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

std::string change_verdict(const Estimate& before, const Estimate& after) {
  if (!before.interval || !after.interval) return tr("no clear change (too few samples)");
  constexpr std::array verdicts = {msgid("faster"), msgid("no clear change"), msgid("slower")};
  return tr(verdicts.at(static_cast<std::size_t>(change_between(before, after))));
}

Cell time_or_status(const Measurement& m, Metric metric) {
  if (const auto time = time_of(m, metric)) return {format_seconds(time->value), time->value};
  return {m.status == Status::ok && !m.disturbed ? tr("no time") : tr(m.standing())};
}

}  // namespace

Table comparison_table(const Results& before, const Results& after) {
  if (before.lab != after.lab)
    throw Error("these results are of different labs: {} and {}", before.lab, after.lab);
  std::map<std::string, const Measurement*> earlier;
  for (const auto& m : before.measurements) earlier[m.key()] = &m;
  Table table{.title = after.shown_title(),
              .columns = {tr("variant"), tr("settings"), tr("time"), tr("old"), tr("new"),
                          tr("change"), tr("verdict")}};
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
           {tr(name_of(metric))},
           time_or_status(old, metric),
           time_or_status(m, metric),
           was && is ? Cell{fmt::format("{:+.1f}%", 100 * change), change} : Cell{},
           {was && is ? change_verdict(*was, *is) : tr("not comparable")}});
    }
  }
  if (shared == 0)
    throw Error(
        "these results have no measurement in common: the variants, parameters, threads or GPUs "
        "differ");
  table.notes.push_back(
      tr("Faster and slower mean that the 95% intervals are apart and the medians differ by over "
         "{share}.",
         {{"share", format_percent(least_change)}}));
  if (before.machines[0].hardware() != after.machines[0].hardware()) {
    table.notes.push_back(tr("The hardware differs. Old: {old}. New: {new}.",
                             {{"old", translated(before.machines[0].hardware())},
                              {"new", translated(after.machines[0].hardware())}}));
  }
  for (const auto& [name, results] : {std::pair{tr("old"), &before}, {tr("new"), &after}}) {
    if (results->machines[0].busy > 0)
      table.notes.push_back(
          tr("In the {which} run, other programs took {share} of the CPU.",
             {{"which", name}, {"share", format_percent(results->machines[0].busy)}}));
    for (const auto& m : results->measurements) {
      if (!m.held_back.empty())
        add_once(
            table.notes,
            tr("In the {which} run, {variant} was held back: {setting}.",
               {{"which", name}, {"variant", m.variant}, {"setting", translated(m.held_back)}}));
    }
    if (results->measurements.size() > shared)
      table.notes.push_back(tr_count(
          "Only in the {which} file: {count} measurement.",
          "Only in the {which} file: {count} measurements.",
          static_cast<std::int64_t>(results->measurements.size() - shared), {{"which", name}}));
  }
  return table;
}

}  // namespace gpulab
