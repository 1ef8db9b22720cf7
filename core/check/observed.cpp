#include "check/observed.hpp"

#include "base/units.hpp"
#include "base/words.hpp"

namespace gpulab {
namespace {

std::string place_text(const std::optional<SourceLine>& place) {
  return place ? place->text() : "an unknown line";
}

// "1 block", "3 x 2 blocks"
std::string sides_text(const std::array<std::int64_t, 3>& sides, const std::string& noun) {
  if (sides[1] == 1 && sides[2] == 1) return plural(sides[0], noun);
  return fmt::format("{} {}s",
                     fmt::join(sides.begin(), sides.end() - (sides[2] == 1 ? 1 : 0), " x "), noun);
}

Finding emulators_finding(const Json& event, SourceLines& lines) {
  const std::string severity = event.at("severity");
  Finding finding{severity == "note" ? Severity::note : Severity::error,
                  safe_name(event.at("kind").get<std::string>()), "", event.at("hint")};
  std::map<std::string, std::string> places;
  for (const auto& frames : event.at("sites")) {
    const auto place = lines.find(frames);
    if (places.empty()) finding.place = place;
    places.emplace(std::to_string(places.size()), place_text(place));
  }
  finding.message = fill_in(event.at("text").get<std::string>(), places);
  if (severity == "suspect") finding.insight = Insight::suspect;
  return finding;
}

Finding failed_launch(const SeenLaunch& launch, const std::string& error) {
  Finding finding{
      Severity::error,
      "bad-launch",
      fmt::format("{}, which CUDA refuses: {}. The kernel never ran.", launch.text(), error),
      "",
      launch.place,
      Insight::cuda_error};
  if (launch.blocks() == 0) {
    finding.hint =
        "Likely cause: the number of blocks is rounded down, or there is no work to launch.";
    finding.insight = Insight::empty_launch;
  } else if (launch.threads() > 1024) {
    finding.hint =
        "A block has at most 1,024 threads. The number of blocks comes first between <<< and >>>.";
  } else {
    finding.hint =
        "Limits: 65,535 blocks along y and z, 64 threads along z, 48 KiB of shared memory, and the "
        "kernel's launch bounds.";
  }
  finding.hint += "\ncudaGetLastError() after a launch tells of this.";
  return finding;
}

Finding cuda_error(const Json& event, const Observed& seen,
                   const std::optional<SourceLine>& place) {
  const std::string call = event.at("call"),
                    error = fmt::format("{} ({})", event.at("text").get<std::string>(),
                                        event.at("name").get<std::string>());
  if (call == "the launch" && !seen.launches.empty())
    return failed_launch(seen.launches.back(), error);
  return {Severity::error,
          "cuda-error",
          fmt::format("At {}, {} failed: {}.", place_text(place), call, error),
          "Check what every CUDA call returns. CUDA_CHECK in <gpulab/cuda_check.hpp> does.",
          place,
          Insight::cuda_error};
}

Finding overrun(const Json& event, const Observed& seen) {
  Finding finding{Severity::error, "out-of-bounds",
                  fmt::format("{} were written {} an allocation of {} on the GPU.",
                              plural(event.at("written"), "byte"),
                              event.at("after") != 0 ? "past the end of" : "before the start of",
                              plural(event.at("bytes"), "byte")),
                  "Likely cause: threads beyond the edge of the data are not stopped, or the "
                  "buffer is too small."};
  if (seen.launches.empty()) return finding;
  finding.message += '\n' + seen.launches.back().text() + '.';
  finding.place = seen.launches.back().place;
  return finding;
}

void read_event(const Json& event, SourceLines& lines, Observed& seen) {
  const std::string sort = event.at("event");
  const auto place = lines.find(event.at("frames"));
  if (sort == "launch") {
    SeenLaunch launch{event.at("grid"), event.at("block"), event.at("device"), place};
    // So that products of them cannot overflow.
    for (std::size_t axis = 0; axis < 3; ++axis) {
      launch.grid[axis] =
          std::clamp<std::int64_t>(launch.grid[axis], 0, axis == 0 ? UINT32_MAX : 1 << 15);
      launch.block[axis] =
          std::clamp<std::int64_t>(launch.block[axis], 0, axis == 0 ? UINT32_MAX : 1 << 15);
    }
    seen.launches.push_back(std::move(launch));
  }
  if (sort == "launch" || sort == "library")
    add_once(seen.busy_devices, event.at("device").get<int>());
  if (sort == "library") add_once(seen.libraries, event.at("name").get<std::string>());
  if (sort == "copy") seen.copies.push_back({event.at("direction"), event.at("bytes"), place});
  if (sort == "overrun") seen.findings.push_back(overrun(event, seen));
  if (sort == "cuda-error") seen.findings.push_back(cuda_error(event, seen, place));
  if (sort != "finding") return;
  if (event.at("severity") == "unsupported") {
    seen.unsupported = event.at("text");
  } else {
    seen.findings.push_back(emulators_finding(event, lines));
  }
}

void prefetch_places(const std::vector<Json>& events, SourceLines& lines) {
  Frames all;
  for (const auto& event : events) {
    for (const auto& frames :
         event.contains("sites") ? event["sites"] : Json::array({event.value("frames", Json())})) {
      for (const auto& offset : frames)
        all.push_back(offset.is_number() ? offset.get<std::uint64_t>() : 0);
    }
  }
  lines.prefetch(all);
}

}  // namespace

std::string SeenLaunch::text() const {
  return fmt::format("{} launched {} of {}", place ? place->text() : "The code",
                     sides_text(grid, "block"), sides_text(block, "thread"));
}

Observed observe(std::vector<Json> events, SourceLines& lines) {
  // Host threads tell in any order, and the findings must be the same on every run.
  std::ranges::stable_sort(events, {},
                           [](const Json& event) { return event.value("host_thread", Json()); });
  prefetch_places(events, lines);
  Observed seen;
  for (const auto& event : events) {
    try {
      read_event(event, lines, seen);
    } catch (const Json::exception&) {
      continue;
    }
  }
  return seen;
}

}  // namespace gpulab
