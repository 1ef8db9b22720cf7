#include "results/timeline.hpp"

#include <algorithm>

namespace gpulab {
namespace {

constexpr std::array activity_names = {"kernel", "h2d", "d2h", "d2d", "memset", "other"};

Activity::Kind activity_kind_named(const std::string& name) {
  const auto* const found = std::ranges::find(activity_names, name);
  if (found == activity_names.end()) return Activity::Kind::other;
  return static_cast<Activity::Kind>(found - activity_names.begin());
}

// The length of the union of the activities that count: in the order of their starts, each adds
// what it reaches beyond those before it.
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

std::string name_of(Activity::Kind kind) {
  return activity_names.at(static_cast<std::size_t>(kind));
}

void to_json(Json& json, const Activity& activity) {
  json = {{"kind", name_of(activity.kind)},
          {"device", activity.device},
          {"stream", activity.stream},
          {"start_s", activity.start},
          {"end_s", activity.end}};
  if (activity.kind == Activity::Kind::kernel) {
    json.update({{"name", activity.name}, {"grid", activity.grid}, {"block", activity.block}});
  } else {
    json["bytes"] = static_cast<std::int64_t>(activity.bytes);
  }
  if (!activity.symbol.empty()) json["symbol"] = activity.symbol;
  if (activity.pageable) json["pageable"] = true;
}

void from_json(const Json& json, Activity& activity) {
  using Triple = std::array<std::int64_t, 3>;
  activity = {.kind = activity_kind_named(json.at("kind")),
              .name = json.value("name", ""),
              .device = json.value("device", 0),
              .stream = json.value("stream", 0),
              .start = json.at("start_s"),
              .end = json.at("end_s"),
              .bytes = json.value("bytes", 0.0),
              .pageable = json.value("pageable", false),
              .grid = json.value("grid", Triple()),
              .block = json.value("block", Triple()),
              .symbol = json.value("symbol", "")};
}

BusyTimes busy_times(const Timeline& timeline) {
  using Kind = Activity::Kind;
  return {.kernel = covered(timeline, [](const Activity& a) { return a.computes(); }),
          .h2d = covered(timeline, [](const Activity& a) { return a.kind == Kind::h2d; }),
          .d2h = covered(timeline, [](const Activity& a) { return a.kind == Kind::d2h; }),
          .any = covered(timeline, [](const Activity&) { return true; })};
}

}  // namespace gpulab
