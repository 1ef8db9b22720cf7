#include "profile/collect/from_gpu.hpp"

#include <sstream>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "profile/collect/resources.hpp"
#include "profile/estimate.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_activities_kept = 20'000;

evidence::Sides sides_from(const std::array<std::int64_t, 3>& sides) {
  return {.x = static_cast<std::uint32_t>(sides[0]),
          .y = static_cast<std::uint32_t>(sides[1]),
          .z = static_cast<std::uint32_t>(sides[2])};
}

// "ns::product<4>" is product.
std::string plain_name(const std::string& signature) {
  const std::string qualified = signature.substr(0, signature.find('<'));
  return qualified.substr(qualified.rfind(':') + 1);
}

struct TracedKernel {
  std::string signature;
  std::int64_t launches = 0;
  double seconds = 0, threads = 0;
  evidence::Sides grid = {0}, block = {};
};

std::vector<TracedKernel> kernels_in(const Timeline& trace) {
  std::vector<TracedKernel> kernels;
  std::map<std::string, std::size_t> numbers;
  for (const Activity& activity : trace) {
    if (activity.kind != Activity::Kind::kernel) continue;
    const auto [number, is_new] = numbers.try_emplace(activity.symbol, kernels.size());
    if (is_new) kernels.push_back({.signature = kernel_signature(activity.symbol)});
    TracedKernel& kernel = kernels[number->second];
    const evidence::Sides grid = sides_from(activity.grid), block = sides_from(activity.block);
    ++kernel.launches;
    kernel.seconds += activity.end - activity.start;
    kernel.threads += static_cast<double>(grid.count()) * static_cast<double>(block.count());
    if (grid.count() > kernel.grid.count())
      std::tie(kernel.grid, kernel.block) = std::pair{grid, block};
  }
  return kernels;
}

// The hardware does not say which addresses a warp had, so those are the emulator's.
Counted scaled_counts(const HardwareKernel& hardware, double times, const KernelProfile& kernel) {
  Counted counted{.memory_bytes = times * hardware.counted.memory_bytes};
  counted.counts.add(hardware.counted.counts, times);
  for (const LineProfile& measured : hardware.counted.lines) {
    LineProfile& line =
        counted.lines.emplace_back(LineProfile{.place = measured.place, .cost = measured.cost});
    line.counts.add(measured.counts, times);
    if (!kernel.emulated) continue;
    const auto emulated =
        std::ranges::find(kernel.emulated->lines, line.place, &LineProfile::place);
    if (emulated != kernel.emulated->lines.end()) line.warp = emulated->warp;
  }
  return counted;
}

KernelProfile& kernel_for(Profile& profile, const TracedKernel& traced) {
  const auto known = std::ranges::find_if(profile.kernels, [&](const KernelProfile& kernel) {
    return kernel.signature == traced.signature && !kernel.measured;
  });
  if (known != profile.kernels.end()) return *known;
  return profile.kernels.emplace_back(KernelProfile{.name = plain_name(traced.signature),
                                                    .signature = traced.signature,
                                                    .launches = traced.launches,
                                                    .grid = traced.grid,
                                                    .block = traced.block});
}

}  // namespace

void add_measured(Profile& profile, Timeline trace, const HardwareCounts& hardware,
                  const GpuModel& gpu) {
  profile.ran_on_gpu = true;
  if (hardware.obstacle)
    profile.notes.push_back(
        translatable("The times are measured, but the hardware's counters are missing: {}",
                     hardware.obstacle.text()));
  for (const TracedKernel& traced : kernels_in(trace)) {
    KernelProfile& kernel = kernel_for(profile, traced);
    if (kernel.launches != traced.launches)
      profile.notes.push_back(translatable(
          "{} had {} launches on the GPU, and {} on the emulator. The emulator's counts and the "
          "estimate are for those.",
          kernel.signature, format_count(traced.launches), format_count(kernel.launches)));
    kernel.measured = Measured{.seconds = traced.seconds};
    const auto found = hardware.kernels.find(traced.signature);
    if (found == hardware.kernels.end()) continue;
    const HardwareKernel& counters = found->second;
    kernel.measured->counted = scaled_counts(counters, traced.threads / counters.threads, kernel);
    kernel.measured->limit = counters.limit;
    kernel.sampled |= counters.launches < static_cast<double>(traced.launches);
    kernel.shared_bytes = counters.shared_bytes;
    if (!kernel.resources) kernel.resources = counters.resources;
    kernel.occupancy =
        occupancy_of(gpu, kernel.block.count(), kernel.shared_bytes, kernel.resources);
  }
  if (trace.size() > most_activities_kept) {
    profile.notes.push_back(
        translatable("The timeline has only the first {} of {} kernels and copies.",
                     format_count(most_activities_kept), format_count(std::ssize(trace))));
    trace.resize(most_activities_kept);
  }
  for (Activity& activity : trace) activity.symbol.clear();
  profile.timeline = std::move(trace);
}

Timeline read_trace(const std::string& text) {
  Timeline trace;
  for (const std::string& line : lines_of(text)) {
    std::istringstream fields(line);
    Activity done;
    int kind = 0;
    fields >> kind >> done.device >> done.stream >> done.start >> done.end >> done.bytes >>
        done.pageable;
    for (auto* sides : {&done.grid, &done.block})
      fields >> (*sides)[0] >> (*sides)[1] >> (*sides)[2];
    if (!fields) continue;
    done.kind =
        static_cast<Activity::Kind>(std::clamp(kind, 0, static_cast<int>(Activity::Kind::other)));
    if (fields >> done.symbol) done.name = plain_name(kernel_signature(done.symbol));
    trace.push_back(std::move(done));
  }
  return trace;
}

}  // namespace gpulab
