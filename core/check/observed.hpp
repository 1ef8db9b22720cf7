// What a watched or emulated module was seen to do in one call.
#pragma once

#include "check/finding.hpp"

namespace gpulab {

struct SeenLaunch {
  std::array<std::int64_t, 3> grid{}, block{};
  int device = 0;
  std::optional<SourceLine> place;

  std::int64_t blocks() const { return grid[0] * grid[1] * grid[2]; }
  std::int64_t threads() const { return block[0] * block[1] * block[2]; }
  // "cuda.cu:17 launched 1 block of 256 threads"
  std::string text() const;
};

struct SeenCopy {
  std::string direction;
  std::size_t bytes = 0;
  std::optional<SourceLine> place;
};

struct Observed {
  std::vector<SeenLaunch> launches;
  std::vector<SeenCopy> copies;
  std::vector<int> busy_devices;
  Strings libraries;
  // Errors below Insight::fault count only if the result is wrong too.
  std::vector<Finding> findings;
  std::string unsupported;  // a feature that the emulator lacks
};

// The events come from the student's process, so any that is malformed is passed over.
Observed observe(std::vector<Json> events, SourceLines& lines);

}  // namespace gpulab
