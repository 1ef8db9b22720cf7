#include "base/units.hpp"
#include "results/ladder.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

Cell plain_number(const std::optional<double>& value) {
  return value ? Cell{fmt::format("{:.6g}", *value), value} : Cell{};
}

std::vector<Cell> with_interval(const std::optional<Estimate>& estimate) {
  if (!estimate) return {{}, {}, {}};
  if (!estimate->interval) return {plain_number(estimate->value), {}, {}};
  return {plain_number(estimate->value), plain_number(estimate->interval->low),
          plain_number(estimate->interval->high)};
}

std::optional<double> value_of(const std::optional<Estimate>& estimate) {
  return estimate ? std::optional(estimate->value) : std::nullopt;
}

std::optional<double> median_of(const std::optional<Figure>& figure) {
  return figure ? std::optional(figure->median) : std::nullopt;
}

const char* host_memory_of(const Measurement& measurement) {
  if (measurement.status != Status::ok) return "";
  return measurement.pinned ? "pinned" : "pageable";
}

}  // namespace

Table data_table(const std::vector<Results>& runs, const std::string& baseline) {
  Strings settings;
  for (const auto& results : runs) {
    for (const auto& m : results.measurements) {
      for (const auto& param : m.params.items()) add_once(settings, param.key());
    }
  }
  append(settings, {"threads", "gpus"});
  Table table;
  table.columns = {"lab", "variant"};
  append(table.columns, settings);
  append(table.columns,
         {"status",        "ran_on",         "total_s",        "total_low_s", "total_high_s",
          "kernel_s",      "kernel_low_s",   "kernel_high_s",  "h2d_s",       "d2h_s",
          "baseline",      "total_speedup",  "kernel_speedup", "gb_per_s",    "gflop_per_s",
          "share_of_peak", "error_absolute", "error_relative", "error_ulps",  "host_memory",
          "reason",        "title",          "hardware",       "below",       "gain",
          "held_back",     "cpu_busy"});
  for (const auto& results : runs) {
    const Speedups speedups(results, baseline);
    const Gains gains(results);
    for (const auto& m : results.measurements) {
      std::vector<Cell> row = {{results.lab}, {m.variant}};
      const Json own = m.settings();
      for (const auto& name : settings) {
        const Json value = own.value(name, Json(""));
        row.push_back(value.is_number() ? Cell{dump(value), value.get<double>()}
                                        : Cell{format_value(value)});
      }
      append(row, {{name_of(m.status)}, {m.ran_on}});
      append(row, with_interval(time_of(m, Metric::total)));
      append(row, with_interval(time_of(m, Metric::kernel)));
      append(row, {plain_number(m.suspect.empty() ? median_of(m.h2d) : std::nullopt),
                   plain_number(m.suspect.empty() ? median_of(m.d2h) : std::nullopt),
                   {speedups.baseline()},
                   plain_number(value_of(speedups.of(m, Metric::total))),
                   plain_number(value_of(speedups.of(m, Metric::kernel))),
                   plain_number(value_of(rate_of(m, {&Work::bytes, ""}))),
                   plain_number(value_of(rate_of(m, {&Work::flops, ""}))),
                   plain_number(share_of_peak(results, m))});
      for (const auto field : {&Deviation::absolute, &Deviation::relative, &Deviation::ulps}) {
        row.push_back(m.error ? plain_number((*m.error).*field) : Cell{});
      }
      append(row, {{host_memory_of(m)},
                   {m.reason + m.suspect},
                   {results.title},
                   {results.machines[m.machine].hardware()}});
      const auto gain = gains.of(m);
      append(row, {{gain ? gain->below->variant : ""},
                   gain ? plain_number(gain->times) : Cell{},
                   {m.held_back},
                   plain_number(results.machines[m.machine].busy)});
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

}  // namespace gpulab
