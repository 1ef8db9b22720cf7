// Each part of the GPU has a bound: the time that it alone would need for its share of the work.
// The parts work side by side, so the largest bound is the limit. They overlap less well the closer
// their bounds are, which a p-norm of the bounds allows for.
//
// The constants were chosen on benchmarks/kernels/tuning and on microbenchmarks.
#include "profile/estimate.hpp"

#include <cmath>

namespace gpulab {
namespace {

using evidence::Demand;

constexpr double warp_size = 32, schedulers = 4, registers_in_a_multiprocessor = 65536;
constexpr double launch_seconds = 2e-6;

// One that is no float's has half as many units to run it.
double issue_cycles(const Counts& counts) {
  constexpr double slots_for_others = 1.2;
  const double floats = counts[Counter::float_instructions];
  return (floats + slots_for_others * (counts[Counter::instructions] - floats)) / schedulers;
}

// The rest of these are for work that is spread evenly over the multiprocessors.
double seconds_for(const GpuModel& gpu, double cycles) {
  return cycles / gpu.multiprocessors / gpu.clock;
}

double arithmetic_seconds(const GpuModel& gpu, const Counts& counts) {
  constexpr double special_cycles = 2;
  return std::max({seconds_for(gpu, issue_cycles(counts)),
                   seconds_for(gpu, special_cycles * counts[Counter::special_instructions]),
                   2 * warp_size * counts[Counter::float_instructions] / gpu.float_flops,
                   2 * warp_size * counts[Counter::double_instructions] / gpu.double_flops,
                   counts[Counter::tensor_flops] / gpu.tensor_flops});
}

// In bytes' worth. Each cache line of a request costs something by itself, and most if it is
// stored.
double l2_seconds(const GpuModel& gpu, const Counts& counts) {
  using enum Counter;
  const double loads = sector_bytes * counts[l2_load_sectors] + 20 * counts[l2_load_lines],
               stores = 20 * counts[l2_store_sectors] + 96 * counts[l2_store_lines];
  return (loads + stores) / gpu.l2_speed;
}

double atomic_seconds(const GpuModel& gpu, const Counts& counts) {
  return counts[Counter::l2_atomic_passes] * gpu.scattered_atomic +
         seconds_for(gpu, counts[Counter::shared_atomic_cycles]);
}

// Less than half of the L2 cache serves any one multiprocessor.
double scattered_miss_rate(const GpuModel& gpu, const Demand& demand) {
  constexpr double usable_share = 0.4;
  return std::max(0.0, 1 - usable_share * gpu.l2_bytes / std::max(demand.scattered_span, 1.0));
}

// Scattered places are in different rows of the memory, and each row must be opened.
double memory_seconds(const GpuModel& gpu, const Demand& demand) {
  const double scattered = 1.4 * demand.scattered_bytes * scattered_miss_rate(gpu, demand);
  return (demand.compulsory_bytes + scattered) / gpu.memory_speed;
}

// A multiprocessor hides one block's waiting only behind the other blocks that it holds.
double waiting_seconds(const GpuModel& gpu, const Demand& demand, const Occupancy& occupancy) {
  constexpr double cycles_to_start = 300, cycles_for_each_warp = 12;
  const Counts& counts = demand.counts;
  const double l2_bytes =
      sector_bytes * (counts[Counter::l2_load_sectors] + counts[Counter::l2_store_sectors]);
  const double misses = std::min(1.0, memory_bytes_of(gpu, demand) / std::max(l2_bytes, 1.0));
  const double trip = std::lerp(gpu.l2_latency, gpu.memory_latency, misses);
  const auto seconds_of = [&](const evidence::Chain& chain) {
    return chain.cycles / gpu.clock + chain.trips * trip;
  };
  const double warps = std::ceil(static_cast<double>(demand.threads_in_a_block) / warp_size);
  const double starts =
      demand.blocks * (cycles_to_start + cycles_for_each_warp * warps) / gpu.clock;
  return std::max(seconds_of(demand.longest_chains),
                  (seconds_of(demand.chains) + starts) / (gpu.multiprocessors * occupancy.blocks));
}

// A thread's arrays lie in global memory, with the lanes' elements side by side. Every store goes
// through to the L2 cache, and loads miss as far as the threads' arrays outgrow the L1 cache.
Counts with_local_memory(Counts counts, const GpuModel& gpu,
                         const std::optional<Resources>& resources) {
  using enum Counter;
  constexpr double sectors_in_a_request = 6, lines_in_a_request = 1.5;
  if (!resources || resources->local_bytes == 0) return counts;
  const double held = gpu.shared_bytes / (gpu.resident_threads * resources->local_bytes),
               missed = counts[local_loads] * std::max(0.0, 1 - held);
  counts[l1_cycles] += lines_in_a_request * (counts[local_loads] + counts[local_stores]);
  counts[l2_load_sectors] += sectors_in_a_request * missed;
  counts[l2_load_lines] += lines_in_a_request * missed;
  counts[l2_store_sectors] += sectors_in_a_request * counts[local_stores];
  counts[l2_store_lines] += lines_in_a_request * counts[local_stores];
  return counts;
}

using Bounds = std::map<Limit, double>;

Bounds bounds_of(const GpuModel& gpu, const Demand& demand, const Occupancy& occupancy) {
  const Counts& counts = demand.counts;
  const double blocks = demand.blocks / demand.launches;
  // All wait for the multiprocessor that gets the most blocks.
  const double unevenness = std::ceil(blocks / gpu.multiprocessors) * gpu.multiprocessors / blocks;
  const double global = counts[Counter::l1_cycles], shared = counts[Counter::shared_cycles];
  return {
      {Limit::memory, std::max(memory_seconds(gpu, demand), unevenness * l2_seconds(gpu, counts))},
      // The two are one piece of hardware.
      {shared > global ? Limit::shared_memory : Limit::l1_cache,
       unevenness * seconds_for(gpu, global + shared)},
      {Limit::constant_memory, unevenness * seconds_for(gpu, counts[Counter::constant_cycles])},
      {Limit::arithmetic, unevenness * arithmetic_seconds(gpu, counts)},
      {Limit::atomics, std::max(demand.contended_atomics * gpu.contended_atomic,
                                unevenness * atomic_seconds(gpu, counts))},
      {Limit::too_few_warps, waiting_seconds(gpu, demand, occupancy)},
      {Limit::small_blocks, demand.blocks * gpu.block_start}};
}

Limit largest_of(const Bounds& bounds) {
  return std::ranges::max_element(bounds, {}, &Bounds::value_type::second)->first;
}

TimeEstimate estimate_shape(const GpuModel& gpu, const Demand& demand,
                            const std::optional<Resources>& resources) {
  constexpr double norm = 3;
  const Occupancy occupancy = occupancy_of(gpu, demand.threads_in_a_block,
                                           static_cast<double>(demand.shared_bytes), resources);
  TimeEstimate estimate{.gpu = gpu.name, .bounds = bounds_of(gpu, demand, occupancy)};
  for (const auto& [limit, seconds] : estimate.bounds) estimate.seconds += std::pow(seconds, norm);
  estimate.bounds[Limit::launches] = demand.launches * launch_seconds;
  estimate.seconds = std::pow(estimate.seconds, 1 / norm) + estimate.bounds[Limit::launches];
  // Where half of the multiprocessors have no block, that is what to mend, whatever the others do.
  const bool leaves_most_idle = 2 * demand.blocks / demand.launches <= gpu.multiprocessors;
  const Limit largest = largest_of(estimate.bounds);
  if (leaves_most_idle && largest != Limit::launches && largest != Limit::atomics)
    estimate.bounds[Limit::too_few_warps] = estimate.seconds - estimate.bounds[Limit::launches];
  return estimate;
}

// In any unit, as long as it is the same for a line and its kernel.
double share_of_work(const GpuModel& gpu, const Counts& counts, Limit limit) {
  switch (limit) {
    case Limit::memory: return l2_seconds(gpu, counts);
    case Limit::l1_cache:
    case Limit::shared_memory: return counts[Counter::l1_cycles] + counts[Counter::shared_cycles];
    case Limit::constant_memory: return counts[Counter::constant_cycles];
    case Limit::arithmetic: return arithmetic_seconds(gpu, counts);
    case Limit::atomics: return atomic_seconds(gpu, counts);
    case Limit::too_few_warps:
      return counts[Counter::missed_requests] * gpu.memory_latency * gpu.clock +
             schedulers * counts[Counter::instructions];
    default: return counts[Counter::instructions];
  }
}

}  // namespace

Occupancy occupancy_of(const GpuModel& gpu, std::int64_t threads, double shared_bytes,
                       const std::optional<Resources>& resources) {
  using Bound = Occupancy::Bound;
  const double warps = std::ceil(static_cast<double>(threads) / warp_size);
  // A warp gets its registers in lots of 256, and from Ampere on CUDA keeps 1 KiB of each block's
  // shared memory for itself.
  const double registers = resources ? std::ceil(std::max(resources->registers, 1) / 8.0) * 256 : 1;
  const double reserved_bytes = gpu.capability >= 80 ? 1024 : 1;
  const std::map<Bound, double> most = {
      {Bound::threads, gpu.resident_threads / warp_size / warps},
      {Bound::blocks, gpu.resident_blocks},
      {Bound::registers,
       schedulers * std::floor(registers_in_a_multiprocessor / schedulers / registers) / warps},
      {Bound::shared_memory, gpu.shared_bytes / (shared_bytes + reserved_bytes)}};
  const auto& [bound, fitting] =
      *std::ranges::min_element(most, {}, [](const auto& one) { return std::floor(one.second); });
  const double blocks = std::max(1.0, std::floor(fitting));
  return {.blocks = static_cast<int>(blocks),
          .share = blocks * warps * warp_size / gpu.resident_threads,
          .bound = bound};
}

TimeEstimate estimate_time(const GpuModel& gpu, std::span<const Demand> demands,
                           const std::optional<Resources>& resources) {
  std::vector<TimeEstimate> shapes;
  for (Demand demand : demands) {
    demand.counts = with_local_memory(demand.counts, gpu, resources);
    shapes.push_back(estimate_shape(gpu, demand, resources));
  }
  return sum_of(shapes);
}

TimeEstimate sum_of(std::span<const TimeEstimate> estimates) {
  TimeEstimate sum;
  for (const TimeEstimate& estimate : estimates) {
    sum.gpu = estimate.gpu;
    sum.seconds += estimate.seconds;
    for (const auto& [limit, seconds] : estimate.bounds) sum.bounds[limit] += seconds;
  }
  if (!sum.bounds.empty()) sum.limit = largest_of(sum.bounds);
  return sum;
}

double memory_bytes_of(const GpuModel& gpu, const Demand& demand) {
  return demand.compulsory_bytes + demand.scattered_bytes * scattered_miss_rate(gpu, demand);
}

double cost_of_line(const GpuModel& gpu, const Counts& counts, const KernelProfile& profile,
                    const TimeEstimate& estimate) {
  const Counts line = with_local_memory(counts, gpu, profile.resources),
               kernel = with_local_memory(profile.best_counts()->counts, gpu, profile.resources);
  double cost = 0, weights = 0;
  for (const auto& [limit, seconds] : estimate.bounds) {
    const double whole = share_of_work(gpu, kernel, limit), weight = seconds * seconds;
    if (whole == 0) continue;
    cost += weight * share_of_work(gpu, line, limit) / whole;
    weights += weight;
  }
  return weights > 0 ? cost / weights : 0;
}

}  // namespace gpulab
