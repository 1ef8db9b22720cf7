#include "data/lanes.hpp"

#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

std::string activity_tip(const Activity& activity) {
  const std::string what =
      activity.kind == Activity::Kind::kernel
          ? activity.name
          : fmt::format("{}, {}", name_of(activity.kind), format_bytes(activity.bytes));
  return what + '\n' +
         tr("{time}, from {start}", {{"time", format_seconds(activity.end - activity.start)},
                                     {"start", format_seconds(activity.start)}});
}

}  // namespace

// They differ in lightness too.
std::vector<Key> phase_keys(const Words& words) {
  return {{words("copy in"), {0x56b4e9}, true},
          {words("kernel"), {0xb34700}, true},
          {words("copy out"), {0xf0d042}, true},
          {words("the rest"), {.colour = 0x808080, .hollow = true}, true}};
}

std::vector<Row> lanes_of(const std::string& name, const Timeline& timeline, const Words& words) {
  const std::vector<Key> keys = phase_keys(words);
  std::map<std::pair<int, int>, Track> tracks;
  for (const auto& activity : timeline) {
    const Key& copy = keys[activity.kind == Activity::Kind::h2d ? 0 : 2];
    const Style style = (activity.computes() ? keys[1] : copy).style;
    tracks[{activity.device, activity.stream}].bars.push_back(
        {activity.start, activity.end, {}, style, activity_tip(activity)});
  }
  std::vector<Row> lanes;
  std::map<int, int> streams;  // CUDA's own numbers mean nothing to a reader
  for (auto& [place, track] : tracks) {
    const std::map<std::string, std::string> values = {
        {"variant", name},
        {"gpu", std::to_string(place.first)},
        {"stream", std::to_string(++streams[place.first])}};
    lanes.push_back({words("{variant}: GPU {gpu}, stream {stream}", values), {std::move(track)}});
  }
  if (!lanes.empty())
    lanes[0].tracks[0].value = format_seconds(std::ranges::max(timeline, {}, &Activity::end).end);
  return lanes;
}

Chart timeline_of(const Profile& profile, const Words& words) {
  Chart chart{.title = words("{title}: {kind}",
                             {{"title", profile.subject()}, {"kind", words("timeline")}})};
  if (profile.timeline.empty()) {
    chart.notice = words("This chart needs a profile that was made on a GPU.");
    return chart;
  }
  chart.x = {words("time from the first activity"), Scale::seconds};
  chart.keys = phase_keys(words);
  chart.keys.pop_back();
  chart.rows = lanes_of(profile.file, profile.timeline, words);
  chart.caption = {words("Bars above one another ran at the same time. Tracing widens the gaps."),
                   words("Hardware: {hardware}.", {{"hardware", profile.real_gpu}})};
  if (chart.rows.size() > max_lanes) {
    chart.rows.resize(max_lanes);
    chart.caption.push_back(
        words("There is no room for all lanes of {variants}.", {{"variants", profile.file}}));
  }
  return chart;
}

}  // namespace gpulab
