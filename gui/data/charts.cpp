#include "data/charts.hpp"

#include "base/error.hpp"
#include "data/kinds.hpp"

namespace gpulab {
namespace {

struct Kind {
  std::string name;
  void (*make)(const Selection&, Chart&);
};

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all = {
      {"speedup", speedup_chart},     {"scaling", scaling_chart},
      {"time", time_chart},           {"throughput", throughput_chart},
      {"breakdown", breakdown_chart}, {"timeline", timeline_chart},
      {"roofline", roofline_chart},   {"error", error_chart}};
  return all;
}

}  // namespace

const Strings& chart_kinds() {
  static const Strings names = names_of(kinds());
  return names;
}

Chart make_chart(const Runs& runs, const ChartRequest& request) {
  const Kind* kind = find_named(kinds(), request.kind);
  if (!kind)
    throw Error("there is no chart \"{}\". The kinds are: {}.", request.kind, join(chart_kinds()));
  const Selection selection(runs, request);
  Chart chart;
  kind->make(selection, chart);
  std::erase_if(chart.lines, [](const Line& line) { return line.points.empty(); });
  if (chart.rows.empty() && chart.lines.empty()) {
    chart = {.title = chart.title,
             .notice = chart.notice.empty() ? request.words("No variant has a time to draw.")
                                            : chart.notice};
  } else {
    chart.notice.clear();
  }
  chart.title = request.title.empty()
                    ? request.words("{title}: {kind}",
                                    {{"title", runs[0]->shown_title()}, {"kind", chart.title}})
                    : request.title;
  selection.finish_caption(chart);
  return chart;
}

}  // namespace gpulab
