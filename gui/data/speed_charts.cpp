// The charts of how fast each variant is: speedup, scaling, time and throughput.
#include "base/translation.hpp"
#include "base/units.hpp"
#include "data/kinds.hpp"

namespace gpulab {
namespace {

using Value = std::function<std::optional<Estimate>(const Shown&)>;

struct Quantity {
  std::string name;
  Value of;
};

constexpr const char* intervals_sentence =
    msgid("Medians, with 95% intervals where there are at least 6 samples.");

bool spans_decades(const Chart& chart) {
  double low = 1e300, high = 0;
  const auto see = [&](double value) {
    std::tie(low, high) = std::pair{std::min(low, value), std::max(high, value)};
  };
  for (const auto& row : chart.rows) {
    for (const auto& track : row.tracks) see(track.bars[0].to);
  }
  for (const auto& line : chart.lines) {
    for (const auto& point : line.points) see(point.y);
  }
  for (const auto& guide : chart.guides) {
    if (guide.vertical != chart.rows.empty()) see(guide.at);
  }
  return high > 20 * low;
}

// A row for each variant: the first quantity filled, the second hollow.
void add_bars(const std::vector<Shown>& all, const std::vector<Quantity>& quantities,
              std::optional<double> from, Chart& chart) {
  bool second = false;
  for (const auto& shown : all) {
    Row row{shown.name, {}};
    for (std::size_t q = 0; q < quantities.size(); ++q) {
      const auto estimate = quantities[q].of(shown);
      if (!estimate) continue;
      second |= q > 0;
      const Bar bar{from,
                    estimate->value,
                    estimate->interval,
                    {.colour = shown.style.colour, .hollow = q > 0},
                    tip_for(shown, quantities[q].name, *estimate, chart.x.scale)};
      row.tracks.push_back({{bar}, value_text(estimate->value, chart.x.scale)});
    }
    if (!row.tracks.empty()) chart.rows.push_back(std::move(row));
  }
  if (second)
    chart.keys = {{quantities[0].name, {}, true}, {quantities[1].name, {.hollow = true}, true}};
}

void add_lines(const std::vector<std::vector<Shown>>& series, const Value& value, Chart& chart) {
  for (const auto& points : series) {
    Line& line = chart.lines.emplace_back(Line{points[0].name, points[0].style, {}});
    for (const auto& shown : points) {
      if (const auto estimate = value(shown)) {
        line.points.push_back({shown.x, estimate->value, estimate->interval,
                               tip_for(shown, chart.y.title, *estimate, chart.y.scale)});
      }
    }
  }
}

std::vector<Quantity> total_and_kernel(
    const Selection& selection,
    const std::function<std::optional<Estimate>(const Shown&, Metric)>& value) {
  return {{selection.say("total, with the copies"),
           [=](const Shown& shown) { return value(shown, Metric::total); }},
          {selection.say("kernel alone"),
           [=](const Shown& shown) { return value(shown, Metric::kernel); }}};
}

// Each variant's own first point, multiplied by the processors that it gets.
void add_ideal_lines(const Selection& selection, Chart& chart) {
  std::vector<Line> ideals;
  for (const auto& line : chart.lines) {
    if (line.points.size() < 2) continue;
    Line& ideal =
        ideals.emplace_back(Line{ideals.empty() ? selection.say("ideal") : "", {.dash = 2}, {}});
    for (const auto& point : line.points)
      ideal.points.push_back({point.x, line.points[0].y * point.x / line.points[0].x});
  }
  append(chart.lines, ideals);
  chart.y.log = chart.x.log;
}

void mark_crossover(const Selection& selection, const std::vector<std::vector<Shown>>& series,
                    Chart& chart) {
  const auto on = [&](const char* processor) {
    return std::ranges::any_of(
        series, [&](const auto& points) { return points[0].m->ran_on == processor; });
  };
  if (!on("cpu") || !on("gpu")) return;
  const auto crossover = find_crossover(series, selection.request().metric);
  if (!crossover) {
    chart.caption.push_back(
        selection.say("At the largest {x} a CPU variant is the fastest.", {{"x", selection.x()}}));
    return;
  }
  const std::string place = format_params(
      {{selection.x(), crossover->x == std::floor(crossover->x) ? Json(std::llround(crossover->x))
                                                                : Json(crossover->x)}});
  chart.guides.push_back({selection.say("the GPU wins from {place}", {{"place", place}}),
                          {.dash = 1},
                          true,
                          crossover->x});
  chart.caption.push_back(
      selection.say("At the dashed line {gpu} beats {cpu}, the fastest on the CPU.",
                    {{"gpu", crossover->gpu}, {"cpu", crossover->cpu}}));
}

void add_peaks(const Selection& selection, const std::vector<Shown>& all, const RateUnit& unit,
               Chart& chart) {
  std::map<std::string, double> peaks;
  for (const auto& shown : all) {
    const auto rate = rate_of(*shown.m, unit);
    const auto share = share_of_peak(*shown.results, *shown.m);
    if (!rate || !share) continue;
    double& peak = peaks[selection.processor_of(shown)];
    peak = std::max(peak, rate->value / *share);
  }
  for (const auto& [processor, peak] : peaks) {
    const std::string name =
        selection.say("peak of {processor}: {rate}",
                      {{"processor", processor}, {"rate", format_number(peak) + ' ' + unit.name}});
    chart.guides.push_back(
        {name, {.dash = static_cast<int>(chart.guides.size()) + 1}, !chart.rows.empty(), peak});
  }
}

}  // namespace

std::optional<Crossover> find_crossover(const std::vector<std::vector<Shown>>& series,
                                        Metric metric) {
  using Best = std::pair<double, std::string>;
  std::map<double, std::map<std::string, Best>> fastest;
  for (const auto& points : series) {
    for (const auto& shown : points) {
      const auto time =
          metric == Metric::kernel ? compute_time(*shown.m) : time_of(*shown.m, metric);
      if (!time) continue;
      Best& best =
          fastest[shown.x].try_emplace(shown.m->ran_on, time->value, shown.name).first->second;
      best = std::min(best, Best{time->value, shown.name});
    }
  }
  std::optional<Crossover> crossover;
  for (auto& [x, best] : fastest) {
    if (!best.contains("cpu") || !best.contains("gpu")) continue;
    if (best["gpu"].first >= best["cpu"].first) {
      crossover.reset();
    } else if (!crossover) {
      crossover = Crossover{x, best["gpu"].second, best["cpu"].second};
    }
  }
  return crossover;
}

void speedup_chart(const Selection& selection, Chart& chart) {
  chart.title = selection.say("speedup");
  chart.x = {selection.say("times faster than the baseline"), Scale::times, true};
  chart.notice = selection.say("The baseline has no time, so there is no speedup.");
  const auto speedup = [](const Shown& shown, Metric metric) {
    return shown.speedups->of(*shown.m, metric);
  };
  add_bars(selection.at_one_problem(chart), total_and_kernel(selection, speedup), 1, chart);
  chart.guides.push_back({"", {}, true, 1});
  append(chart.caption, {selection.baseline_sentence(), selection.say(intervals_sentence)});
}

void scaling_chart(const Selection& selection, Chart& chart) {
  const Metric metric = selection.request().metric;
  chart.title = selection.say("scaling");
  chart.notice =
      selection.say("Scaling needs a sweep: give a parameter, threads or gpus a list of values.");
  if (selection.x().empty()) return;
  chart.notice.clear();
  chart.y = {selection.say(metric == Metric::total ? "total speedup" : "kernel speedup"),
             Scale::times, true};
  const auto series = selection.along_x(chart);
  add_lines(
      series,
      [&](const Shown& shown) {
        return shown.speedups->of(*shown.m, shown.m->ran_on == "gpu" ? metric : Metric::total);
      },
      chart);
  append(chart.caption, {selection.baseline_sentence(), selection.say(intervals_sentence)});
  chart.guides.push_back({"", {}, false, 1});
  if (selection.x() == "threads" || selection.x() == "gpus") {
    add_ideal_lines(selection, chart);
  } else if (!has(selection.first().knobs, selection.x())) {
    mark_crossover(selection, series, chart);
  }
}

void time_chart(const Selection& selection, Chart& chart) {
  const Metric metric = selection.request().metric;
  chart.title = selection.say("time");
  if (selection.x().empty()) {
    chart.x = {selection.say("time"), Scale::seconds};
    const auto time = [](const Shown& shown, Metric which) { return time_of(*shown.m, which); };
    add_bars(selection.at_one_problem(chart), total_and_kernel(selection, time), {}, chart);
    chart.x.log = spans_decades(chart);
  } else {
    chart.y = {selection.say(metric == Metric::total ? "total time" : "kernel time"),
               Scale::seconds};
    add_lines(
        selection.along_x(chart),
        [&](const Shown& shown) {
          return metric == Metric::total ? time_of(*shown.m, metric) : compute_time(*shown.m);
        },
        chart);
    chart.y.log = spans_decades(chart);
  }
  chart.caption.push_back(selection.say(intervals_sentence));
}

void throughput_chart(const Selection& selection, Chart& chart) {
  const RateUnit unit = rate_unit(selection.first());
  const Value rate = [&](const Shown& shown) { return rate_of(*shown.m, unit); };
  chart.title = selection.say("throughput");
  ChartAxis& axis = selection.x().empty() ? chart.x : chart.y;
  axis = {unit.name};
  std::vector<Shown> all;
  if (selection.x().empty()) {
    add_bars(all = selection.at_one_problem(chart), {{unit.name, rate}}, {}, chart);
  } else {
    const auto series = selection.along_x(chart);
    add_lines(series, rate, chart);
    for (const auto& points : series) append(all, points);
  }
  add_peaks(selection, all, unit, chart);
  axis.log = spans_decades(chart);
  append(chart.caption, {selection.say("A GPU's rate is that of its kernels. Peaks are measured; "
                                       "caches can pass them."),
                         selection.say(intervals_sentence)});
}

}  // namespace gpulab
