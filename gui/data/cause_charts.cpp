// The charts that explain a result: breakdown, timeline, roofline and error.
#include <set>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "data/kinds.hpp"
#include "data/lanes.hpp"

namespace gpulab {
namespace {

constexpr const char* no_trace_notice =
    msgid("This chart needs a variant that ran on a GPU, with its trace.");

Line roof_line(std::string name, const Roof& roof, double low, double high, int dash) {
  Line line{std::move(name), {.dash = dash}, {}};
  for (const double intensity : {low, roof.flops / roof.bytes_per_s, high}) {
    line.points.push_back({intensity, std::min(roof.flops, intensity * roof.bytes_per_s) / 1e9});
  }
  return line;
}

}  // namespace

void breakdown_chart(const Selection& selection, Chart& chart) {
  chart.title = selection.say("breakdown");
  chart.notice = selection.say(no_trace_notice);
  chart.x = {selection.say("share of the total time"), Scale::percent};
  chart.keys = phase_keys(selection.request().words);
  for (const auto& shown : selection.at_one_problem(chart)) {
    const auto parts = breakdown_of(*shown.m);
    if (!parts) continue;
    const double total = shown.m->total->median;
    Track track{{}, shown.m->total->interval ? time_text(*shown.m->total) : format_seconds(total)};
    double reached = 0;
    for (const double seconds : {parts->copy_in, parts->kernel, parts->copy_out, parts->rest}) {
      const Key& key = chart.keys[track.bars.size()];
      const double from = std::exchange(reached, std::min(1.0, reached + seconds / total));
      track.bars.push_back({from,
                            reached,
                            {},
                            key.style,
                            fmt::format("{}\n{}: {}, {}", shown.name, key.name,
                                        format_seconds(seconds), format_percent(seconds / total))});
    }
    std::erase_if(track.bars, [](const Bar& bar) { return bar.from == bar.to; });
    chart.rows.push_back({shown.name, {track}});
  }
  chart.caption.push_back(
      selection.say("Copies count only where no kernel hides them. The rest is allocation, "
                    "launching and waiting."));
}

void timeline_chart(const Selection& selection, Chart& chart) {
  chart.title = selection.say("timeline");
  chart.notice = selection.say(no_trace_notice);
  chart.x = {selection.say("time from the first activity"), Scale::seconds};
  chart.keys = phase_keys(selection.request().words);
  chart.keys.pop_back();
  Strings left_out, cut_short;
  for (const auto& shown : selection.at_one_problem(chart)) {
    std::vector<Row> lanes = lanes_of(shown.name, shown.m->timeline, selection.request().words);
    if (shown.m->timeline.size() >= max_timeline) {
      cut_short.push_back(shown.name);
      lanes[0].tracks[0].value += " +";
    }
    if (chart.rows.size() + lanes.size() > max_lanes) {
      left_out.push_back(shown.name);
      lanes.resize(chart.rows.empty() ? max_lanes : 0);
    }
    append(chart.rows, lanes);
  }
  chart.caption.push_back(
      selection.say("One traced call of each variant. Bars above one another ran at the same time. "
                    "Tracing widens the gaps."));
  if (!cut_short.empty())
    chart.caption.push_back(
        selection.say("For {variants}, only the first {count} launches and copies are kept.",
                      {{"variants", join(cut_short)}, {"count", std::to_string(max_timeline)}}));
  if (!left_out.empty())
    chart.caption.push_back(selection.say("There is no room for all lanes of {variants}.",
                                          {{"variants", join(left_out)}}));
}

void roofline_chart(const Selection& selection, Chart& chart) {
  chart.title = selection.say("roofline");
  chart.notice = selection.say(
      "This chart needs a lab that counts its operations, and a variant with a time.");
  chart.x = {selection.say("operations for each byte"), Scale::number, true};
  chart.y = {"GFLOP/s", Scale::number, true};
  std::map<std::string, Roof> roofs;
  std::set<double> intensities;
  Strings counted;
  for (const auto& shown : selection.at_one_problem(chart)) {
    const auto rate = rate_of(*shown.m, {&Work::flops, ""});
    if (!rate || shown.m->work.bytes <= 0) continue;
    if (shown.m->traffic) counted.push_back(shown.name);
    const double intensity = shown.m->work.flops / shown.m->traffic.value_or(shown.m->work.bytes);
    chart.lines.push_back({shown.name,
                           shown.style,
                           {{intensity, rate->value, rate->interval,
                             tip_for(shown, "GFLOP/s", *rate, Scale::number)}}});
    intensities.insert(intensity);
    if (const Roof roof = roof_of(*shown.results, *shown.m);
        roof.flops > 0 && roof.bytes_per_s > 0) {
      roofs[selection.processor_of(shown)] = roof;
      intensities.insert(roof.flops / roof.bytes_per_s);
    }
  }
  int dash = 0;
  for (const auto& [processor, roof] : roofs) {
    chart.lines.push_back(
        roof_line(selection.say("roof of {processor}", {{"processor", processor}}), roof,
                  *intensities.begin() / 4, *intensities.rbegin() * 4, dash++));
  }
  chart.caption.push_back(selection.say(
      "A roof rises with the measured bandwidth and ends at the measured arithmetic rate."));
  chart.caption.push_back(
      counted.empty()
          ? selection.say("Bytes are the least that the problem needs.")
          : selection.say("For {variants}, bytes are the sectors that the kernels ask for, as "
                          "counted on the emulator; caches can lift such a point over the roof. "
                          "For any other, they are the least that the problem needs.",
                          {{"variants", join(counted)}}));
}

void error_chart(const Selection& selection, Chart& chart) {
  const bool whole_numbers = selection.first().element == OutputType::integer;
  chart.title = selection.say("error");
  chart.x =
      whole_numbers
          ? ChartAxis{selection.say("elements that differ from the reference"), Scale::percent}
          : ChartAxis{
                selection.say("largest error, in units in the last place of the largest value")};
  for (const auto& shown : selection.at_one_problem(chart)) {
    if (!shown.m->error) continue;
    const Deviation& error = *shown.m->error;
    Track track{{}, selection.say(error_brief(*shown.results, error))};
    if (error.absolute > 0) {
      track.bars.push_back({0,
                            whole_numbers ? error.differing : error.ulps,
                            {},
                            {shown.style.colour},
                            shown.name + '\n' + error_sentence(*shown.results, error)});
    }
    chart.rows.push_back({shown.name, {track}});
  }
  if (!chart.rows.empty() &&
      std::ranges::all_of(chart.rows, [](const Row& row) { return row.tracks[0].bars.empty(); })) {
    Strings names;
    for (const auto& row : std::exchange(chart.rows, {})) names.push_back(row.label);
    chart.notice =
        selection.say("There is no error to draw: {variants} equal the reference exactly.",
                      {{"variants", join(names)}});
  }
  chart.caption.push_back(
      selection.say("Every variant shown is within the lab's allowed error, so any difference is "
                    "only rounding."));
}

}  // namespace gpulab
