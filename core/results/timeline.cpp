#include "results/timeline.hpp"

#include <algorithm>

namespace gpulab {
namespace {

template <class F>
double covered(const Timeline& timeline, F counts) {
  std::vector<std::pair<double, double>> spans;
  for (const auto& activity : timeline) {
    if (counts(activity)) spans.emplace_back(activity.start, activity.end);
  }
  std::ranges::sort(spans);
  double total = 0, reached = spans.empty() ? 0 : spans[0].first;
  for (const auto& [start, end] : spans) {
    total += std::max(0.0, end - std::max(start, reached));
    reached = std::max(reached, end);
  }
  return total;
}

}  // namespace

void to_json(Json& json, const Activity& activity) {
  json = {{"kind", activity.kind},
          {"device", activity.device},
          {"stream", activity.stream},
          {"start_s", activity.start},
          {"end_s", activity.end}};
  if (activity.kind == "kernel") {
    json.update({{"name", activity.name}, {"grid", activity.grid}, {"block", activity.block}});
  } else {
    json["bytes"] = static_cast<std::int64_t>(activity.bytes);
  }
  if (activity.pageable) json["pageable"] = true;
}

void from_json(const Json& json, Activity& activity) {
  using Triple = std::array<std::int64_t, 3>;
  activity = {json.at("kind"),
              json.value("name", ""),
              json.value("device", 0),
              json.value("stream", 0),
              json.at("start_s"),
              json.at("end_s"),
              json.value("bytes", 0.0),
              json.value("pageable", false),
              json.value("grid", Triple()),
              json.value("block", Triple())};
}

BusyTimes busy_times(const Timeline& timeline) {
  return {covered(timeline, [](const Activity& a) { return a.computes(); }),
          covered(timeline, [](const Activity& a) { return a.kind == "h2d"; }),
          covered(timeline, [](const Activity& a) { return a.kind == "d2h"; }),
          covered(timeline, [](const Activity&) { return true; })};
}

}  // namespace gpulab
