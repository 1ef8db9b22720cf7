#pragma once

#include <algorithm>
#include <gpulab/internal/activity.hpp>

#include "base/json.hpp"

namespace gpulab {

// A measurement keeps the first so many activities.
inline constexpr std::size_t max_timeline = 2000;

std::string name_of(Activity::Kind kind);
void to_json(Json& json, const Activity& activity);
void from_json(const Json& json, Activity& activity);

// Seconds during which at least one such activity ran, so that overlap counts once.
struct BusyTimes {
  double kernel = 0, h2d = 0, d2h = 0, any = 0;
};
BusyTimes busy_times(const Timeline& timeline);

inline bool ran_a_kernel(const Timeline& timeline) {
  return std::ranges::any_of(
      timeline, [](const Activity& activity) { return activity.kind == Activity::Kind::kernel; });
}

}  // namespace gpulab
