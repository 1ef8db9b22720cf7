#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace gpulab {

// One thing that a GPU did, in seconds from the first such thing in the call.
struct Activity {
  std::string kind;  // kernel, h2d, d2h, d2d or memset
  std::string name;
  int device = 0, stream = 0;
  double start = 0, end = 0;
  double bytes = 0;
  bool pageable = false;
  std::array<std::int64_t, 3> grid{}, block{};

  // Copies and fills within GPU memory count with the kernels: a variant could do its work through them.
  bool computes() const { return kind != "h2d" && kind != "d2h"; }
};

using Timeline = std::vector<Activity>;

void to_json(Json& json, const Activity& activity);
void from_json(const Json& json, Activity& activity);

// Seconds during which at least one such activity ran, so that overlap counts once.
struct BusyTimes {
  double kernel = 0, h2d = 0, d2h = 0, any = 0;
};
BusyTimes busy_times(const Timeline& timeline);

inline bool ran_a_kernel(const Timeline& timeline) {
  return std::ranges::any_of(timeline, [](const Activity& activity) { return activity.kind == "kernel"; });
}

}  // namespace gpulab
