#include "profile/collect/from_tally.hpp"

#include "base/files_root.hpp"
#include "base/translation.hpp"
#include "profile/estimate.hpp"
#include "runner/counting.hpp"
#include "toolchain/authors_files.hpp"

namespace gpulab {
namespace {

CodePlace place_of(SourceLines& lines, const Frames& frames) {
  const std::optional<SourceLine> line = lines.find(frames);
  return line ? CodePlace{.file = line->file, .line = line->line} : CodePlace();
}

double cycles_of_access(const Counts& counts) {
  return counts[Counter::l1_cycles] + counts[Counter::shared_cycles] +
         counts[Counter::shared_atomic_cycles] + counts[Counter::constant_cycles] +
         counts[Counter::l2_load_sectors] + counts[Counter::l2_store_sectors];
}

std::vector<LineProfile> lines_of_kernel(const evidence::KernelTally& kernel, SourceLines& lines) {
  std::map<CodePlace, LineProfile> by_place;
  std::map<CodePlace, double> costliest_access;
  for (const auto& [site, counts, example] : kernel.sites) {
    const CodePlace place = place_of(lines, {site});
    if (place.line == 0) continue;
    LineProfile& line = by_place[place];
    line.place = place;
    line.counts.add(counts);
    if (!example || cycles_of_access(counts) < costliest_access[place]) continue;
    costliest_access[place] = cycles_of_access(counts);
    line.warp = example;
  }
  std::vector<LineProfile> sorted;
  for (auto& [place, line] : by_place) sorted.push_back(std::move(line));
  return sorted;
}

KernelProfile kernel_of(const evidence::KernelTally& tally, SourceLines& lines, const GpuModel& gpu,
                        const ResourcesByKernel& resources) {
  KernelProfile kernel{.name = printable(tally.name),
                       .signature = kernel_signature(tally.symbol),
                       .grid = tally.largest.grid,
                       .block = tally.largest.block,
                       .sampled = tally.sampled,
                       .threads_at_work = threads_at_work({.kernels = {tally}}),
                       .resources = resources_of(resources, tally.symbol)};
  Counted& counted = kernel.emulated.emplace(Counted{.lines = lines_of_kernel(tally, lines)});
  for (const evidence::Demand& demand : tally.demands) {
    kernel.launches += std::llround(demand.launches);
    kernel.shared_bytes = std::max(kernel.shared_bytes, static_cast<double>(demand.shared_bytes));
    counted.counts.add(demand.counts);
    counted.memory_bytes += memory_bytes_of(gpu, demand);
  }
  if (kernel.resources)
    kernel.occupancy =
        occupancy_of(gpu, kernel.block.count(), kernel.shared_bytes, kernel.resources);
  kernel.estimate = estimate_time(gpu, tally.demands, kernel.resources);
  for (LineProfile& line : counted.lines)
    line.cost = cost_of_line(gpu, line.counts, kernel, *kernel.estimate);
  return kernel;
}

// A line may be reached by several ways.
std::vector<CopyProfile> copies_of(const evidence::Tally& tally, SourceLines& lines) {
  std::map<std::pair<CodePlace, evidence::Copy::Direction>, evidence::CopyTally> by_line;
  for (const evidence::CopyTally& copy : tally.copies) {
    evidence::CopyTally& total = by_line[{place_of(lines, copy.frames), copy.direction}];
    total.direction = copy.direction;
    total.pageable |= copy.pageable;
    total.copies += copy.copies;
    total.bytes += copy.bytes;
    total.overlapping_bytes += copy.overlapping_bytes;
  }
  std::vector<CopyProfile> copies;
  for (const auto& [key, total] : by_line) copies.push_back({.place = key.first, .tally = total});
  return copies;
}

constexpr const char* left_to_compiler = msgid("compiler's choice");

std::string levels_of(const evidence::LoopTally& loop) {
  Strings levels;
  if (loop.gang) levels.emplace_back("gang");
  if (loop.worker) levels.emplace_back("worker");
  if (loop.vector) levels.emplace_back("vector");
  if (!levels.empty()) return join(levels, " ");
  return loop.is_left_to_compiler ? left_to_compiler : "seq";
}

std::vector<LoopProfile> loops_of(const evidence::Tally& tally, SourceLines& lines) {
  std::vector<LoopProfile> loops;
  for (const evidence::RegionTally& region : tally.regions) {
    LoopProfile& added = loops.emplace_back(LoopProfile{
        .place = place_of(lines, {region.site}), .is_region = true, .count = region.runs});
    if (region.is_left_to_compiler) {
      added.shared = left_to_compiler;
    } else {
      added.parallelism = region.work / std::max(region.span, 1.0);
    }
  }
  for (const evidence::LoopTally& loop : tally.loops)
    loops.push_back({.place = place_of(lines, {loop.site}),
                     .count = loop.iterations,
                     .shared = levels_of(loop)});
  std::ranges::stable_sort(loops, {}, &LoopProfile::place);
  return loops;
}

void add_notes(Profile& profile, const evidence::Tally& tally, const evidence::Events& events,
               SourceLines& lines) {
  for (const auto& call : evidence::all_of_type<evidence::LibraryCall>(events))
    add_once(profile.notes,
             translatable("{} calls {}. The emulator does not count a library's kernels.",
                          place_of(lines, call.frames).text(), printable(call.library)));
  for (const auto& refused : evidence::all_of_type<evidence::RefusedLaunch>(events)) {
    profile.has_failed = true;
    add_once(profile.notes, translatable("CUDA refuses the launch at {}. gpulab check says why.",
                                         place_of(lines, refused.launch.frames).text()));
  }
  if (std::ranges::any_of(tally.kernels, &evidence::KernelTally::is_librarys))
    profile.notes.emplace_back(msgid("The emulator does not count the kernels of Thrust and CUB."));
  if (total_counts(tally)[Counter::managed_requests] > 0)
    profile.notes.emplace_back(msgid(
        "Kernels use managed memory. The emulator leaves out its moves to and from the GPU, which "
        "can take far longer than the kernels."));
  if (tally.has_skipped_blocks && (profile.lab.empty() || tally.kernels.size() > 1))
    profile.notes.emplace_back(msgid(
        "To save time, some blocks that were not counted did not run either. So the results were "
        "wrong, and if later kernels' work depends on them, so are those kernels' counts."));
}

}  // namespace

void add_tally(Profile& profile, const evidence::Tally& tally, const evidence::Events& events,
               SourceLines& lines, const GpuModel& gpu, const ResourcesByKernel& resources) {
  Frames sites;
  for (const evidence::KernelTally& kernel : tally.kernels) {
    for (const evidence::SiteCounts& counted : kernel.sites) sites.push_back(counted.site);
  }
  lines.prefetch(sites);
  for (const evidence::KernelTally& kernel : tally.kernels) {
    if (!kernel.is_librarys()) profile.kernels.push_back(kernel_of(kernel, lines, gpu, resources));
  }
  profile.copies = copies_of(tally, lines);
  profile.loops = loops_of(tally, lines);
  add_notes(profile, tally, events, lines);
}

Rung rung_of(const std::string& name, const evidence::Tally& tally, const GpuModel& gpu,
             const ResourcesByKernel& resources) {
  std::vector<TimeEstimate> estimates;
  for (const evidence::KernelTally& kernel : tally.kernels)
    estimates.push_back(estimate_time(gpu, kernel.demands, resources_of(resources, kernel.symbol)));
  return {.name = name, .counts = total_counts(tally), .estimate = sum_of(estimates)};
}

void add_sources(Profile& profile, const fs::path& folder) {
  const auto add = [&](const CodePlace& place) {
    const fs::path file = path_from(folder, place.file);
    // With #line, code can name any file.
    if (profile.sources.contains(place.file) || !is_source(file) || !fs::is_regular_file(file) ||
        fs::file_size(file) > max_source_bytes)
      return;
    profile.sources[place.file] = read_file(file);
  };
  for (const KernelProfile& kernel : profile.kernels) {
    if (const Counted* counted = kernel.best_counts()) {
      for (const LineProfile& line : counted->lines) add(line.place);
    }
  }
  for (const CopyProfile& copy : profile.copies) add(copy.place);
  for (const LoopProfile& loop : profile.loops) add(loop.place);
}

}  // namespace gpulab
